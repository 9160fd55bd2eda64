about: A namespace says what holds it up, and goes when that does.
controllers: [namespace]
setup:
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {name: apps.example.com}
  spec:
    group: example.com
    scope: Namespaced
    names: {kind: App, plural: apps}
    versions:
    - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}
- {apiVersion: v1, kind: Namespace, metadata: {name: old}}
- {apiVersion: v1, kind: ConfigMap, metadata: {name: first, namespace: old, finalizers: [example.com/hold]}}
- {apiVersion: v1, kind: ConfigMap, metadata: {name: second, namespace: old, finalizers: [example.com/hold, example.com/other]}}
- {apiVersion: example.com/v1, kind: App, metadata: {name: web, namespace: old, finalizers: [example.com/hold]}}
- {apiVersion: v1, kind: Secret, metadata: {name: free, namespace: old}}
- {apiVersion: v1, kind: Namespace, metadata: {name: guarded}}
- {apiVersion: v1, kind: ConfigMap, metadata: {name: protected, namespace: guarded, labels: {protected: "yes"}}}
- {apiVersion: v1, kind: Secret, metadata: {name: unprotected, namespace: guarded}}
- {apiVersion: v1, kind: Namespace, metadata: {name: storage}}
- {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data, namespace: storage}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicy
  metadata: {name: protected}
  spec:
    matchConstraints:
      objectSelector: {matchLabels: {protected: "yes"}}
      resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [DELETE], resources: [configmaps]}]
    validations: [{expression: "false", messageExpression: "request.userInfo.username + ' may not delete it'"}]
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicyBinding
  metadata: {name: protected}
  spec: {policyName: protected, validationActions: [Deny]}
steps:
- verb: delete
  object: {apiVersion: v1, kind: Namespace, metadata: {name: old}}
- verb: list
  object: {apiVersion: v1, kind: Secret, metadata: {namespace: old}}
- verb: patch
  patchType: merge
  patch: {metadata: {finalizers: null}}
  object: {apiVersion: v1, kind: ConfigMap, metadata: {name: second, namespace: old}}
- verb: get
  object: {apiVersion: v1, kind: Namespace, metadata: {name: old}}
- verb: patch
  patchType: merge
  patch: {metadata: {finalizers: null}}
  object: {apiVersion: v1, kind: ConfigMap, metadata: {name: first, namespace: old}}
- verb: patch
  patchType: merge
  patch: {metadata: {finalizers: null}}
  object: {apiVersion: example.com/v1, kind: App, metadata: {name: web, namespace: old}}
- verb: get
  object: {apiVersion: v1, kind: Namespace, metadata: {name: old}}
- verb: delete
  object: {apiVersion: v1, kind: Namespace, metadata: {name: guarded}}
- verb: list
  object: {apiVersion: v1, kind: Secret, metadata: {namespace: guarded}}
- verb: patch
  patchType: merge
  patch: {metadata: {labels: null}}
  object: {apiVersion: v1, kind: ConfigMap, metadata: {name: protected, namespace: guarded}}
- verb: get
  object: {apiVersion: v1, kind: Namespace, metadata: {name: guarded}}
# Another controller would take the finalizer off this claim.
- verb: delete
  object: {apiVersion: v1, kind: Namespace, metadata: {name: storage}}
