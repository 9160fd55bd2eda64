apiVersion: admitsim/v1
kind: Suite
description: The server generates a part of each of these objects, and their golden files hold all the same.
anchors:
- &pod
  apiVersion: v1
  kind: Pod
  metadata: {name: web}
  spec: &spec
    restartPolicy: Never
    containers: [{name: web, image: "web:1"}]
cases:
- name: the token volume of a Pod
  object: *pod
  want: {allowed: true, golden: pod.golden.yaml}
- name: the labels of a Job
  object: {apiVersion: batch/v1, kind: Job, metadata: {generateName: once-}, spec: {template: {spec: *spec}}}
  want: {allowed: true, golden: job.golden.yaml}
- name: the conditions of a CRD
  object:
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata: {name: apps.example.com}
    spec:
      group: example.com
      scope: Namespaced
      names: {kind: App, plural: apps}
      versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]
  want: {allowed: true, golden: crd.golden.yaml}
- name: connect
  load:
  - apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicy
    metadata: {name: no-shell}
    spec:
      matchConstraints:
        resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CONNECT], resources: [pods/exec]}]
      validations: [{expression: "object.command != ['sh']"}]
  - apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicyBinding
    metadata: {name: no-shell}
    spec: {policyName: no-shell, validationActions: [Deny]}
  operation: connect
  old: *pod
  object: {apiVersion: v1, kind: PodExecOptions, command: [sh], stdout: true}
  want: {denied: {by: no-shell}}
