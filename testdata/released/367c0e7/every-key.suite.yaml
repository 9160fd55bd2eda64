apiVersion: admitsim/v1
kind: Suite
description: Uses each key of the format.
load: [crd.yaml, webhook.yaml]
skipWebhooks: images.platform.example.com
assumeControllers: true
anchors:
- &web {apiVersion: platform.example.com/v1, kind: App, namespace: default, name: web}
- &pod
  apiVersion: v1
  kind: Pod
  metadata: {name: web}
  spec: {containers: [{name: web, image: web}]}
cases:
- name: create
  description: The sample gets its defaults.
  operation: create
  object: sample.yaml
  fieldManager: team
  want:
    allowed: true
    code: 201
    noWarnings: true
    fields: {spec.replicas: 3, "spec.ports[0].protocol": TCP}
    present: spec.tier
    absent: [status]
    didNotRun: images.platform.example.com
    golden: golden/app.yaml

- name: an unknown field
  object: {base: manifests.yaml, only: {kind: App, name: typo}}
  dryRun: true
  want: {allowed: true, pruned: spec.replcias, warnings: unknown field}

- name: an unknown field, strictly
  object: {base: manifests.yaml, only: {name: typo}}
  fieldValidation: Strict
  want: {denied: true, code: 400}

- name: update
  old: sample.yaml
  object: {base: sample.yaml, patch: [{op: replace, path: /spec/name, value: api}]}
  want:
    denied: {at: spec.name, containing: [immutable], by: apps.platform.example.com, stage: cel}

- name: a merge patch
  given: sample.yaml
  old: {stored: *web}
  patch: {spec: {replicas: 0, tier: platinum}}
  want:
    denied: [{at: spec.tier}]
    allowOthers: true

- name: a JSON patch of the scale
  old: sample.yaml
  subresource: scale
  patchType: json
  patch: [{op: replace, path: /spec/replicas, value: 7}]
  want: {allowed: true}

- name: a strategic patch
  old: *pod
  patchType: strategic
  patch: {spec: {containers: [{name: web, image: other}]}}
  want: {allowed: true, fields: {"spec.containers[0].image": other}}

- name: apply
  operation: apply
  old: sample.yaml
  object: {base: sample.yaml, patch: {spec: {image: null, replicas: 2}}}
  fieldManager: other
  force: true
  want: {allowed: true, fields: {spec.replicas: 2}}

- name: delete
  operation: delete
  old: sample.yaml
  deleteOptions: {gracePeriodSeconds: 0, propagationPolicy: Background}
  want: {allowed: true, gone: true}

- name: delete another version
  operation: delete
  old: sample.yaml
  deleteOptions: {preconditions: {uid: other, resourceVersion: "1"}}
  want: {denied: true, code: 409}

- name: connect without a role
  operation: connect
  old: *pod
  object: {apiVersion: v1, kind: PodExecOptions, command: [sh], stdout: true}
  user: {name: kim, groups: [interns]}
  want: {denied: {stage: authorize}, code: 403}

- name: a policy
  load: policy.yaml
  object: {base: manifests.yaml, only: {name: large}}
  want: {denied: {at: ., containing: at most 4 replicas}, ran: replica-limit}

- name: a bare server
  assumeControllers: false
  skipWebhooks: [images.platform.example.com]
  object: {base: sample.yaml, patch: {metadata: {namespace: shop}}}
  want: {denied: true, message: namespaces "shop" not found}

- name: the CRD itself
  object: crd.yaml
  asNew: true
  want: {allowed: true}

- name: a golden file with an ignored value
  object:
    apiVersion: v1
    kind: Service
    metadata: {name: web}
    spec: {ports: [{port: 80}]}
  want:
    allowed: true
    golden: {file: golden/service.yaml, ignore: [spec.clusterIP, spec.clusterIPs]}

- name: the golden file of a Secret
  object:
    apiVersion: v1
    kind: Secret
    metadata:
      name: database
      labels: {copy: not-a-real-password}
      annotations: {url: "postgres://app:not-a-real-password@db"}
    stringData: {password: not-a-real-password}
  want: {allowed: true, golden: golden/secret.yaml}

- name: an export as a golden file
  object:
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: settings}
    data: {mode: fast}
  want: {allowed: true, golden: golden/export.yaml}
