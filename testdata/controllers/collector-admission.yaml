about: The collector's deletes and patches reach webhooks as its ServiceAccount, and a policy can refuse them.
controllers: [garbage-collector]
webhooks:
  seen: {}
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
    - {name: v2, served: true, storage: false, schema: {openAPIV3Schema: {type: object}}}
- {apiVersion: v1, kind: ConfigMap, metadata: {name: background}}
- apiVersion: v1
  kind: ConfigMap
  metadata:
    name: child
    labels: {case: seen}
    ownerReferences:
    - {apiVersion: v1, kind: ConfigMap, name: background, uid: $UID(background)}
- {apiVersion: v1, kind: ConfigMap, metadata: {name: orphan}}
- apiVersion: v1
  kind: ConfigMap
  metadata:
    name: spared
    labels: {case: seen}
    ownerReferences:
    - {apiVersion: v1, kind: ConfigMap, name: orphan, uid: $UID(orphan)}
- {apiVersion: v1, kind: ConfigMap, metadata: {name: foreground}}
- apiVersion: example.com/v1
  kind: App
  metadata:
    name: web
    labels: {case: seen}
    ownerReferences:
    - {apiVersion: v1, kind: ConfigMap, name: foreground, uid: $UID(foreground), blockOwnerDeletion: true}
- apiVersion: v1
  kind: ConfigMap
  metadata:
    name: leaf
    ownerReferences:
    - {apiVersion: example.com/v1, kind: App, name: web, uid: $UID(web), blockOwnerDeletion: true}
- {apiVersion: v1, kind: ConfigMap, metadata: {name: refused}}
- apiVersion: v1
  kind: ConfigMap
  metadata:
    name: protected
    labels: {protected: "yes"}
    ownerReferences:
    - {apiVersion: v1, kind: ConfigMap, name: refused, uid: $UID(refused), blockOwnerDeletion: true}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingWebhookConfiguration
  metadata: {name: seen}
  webhooks:
  - name: seen.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {url: $WEBHOOKS/seen, caBundle: $CA_BUNDLE}
    objectSelector: {matchLabels: {case: seen}}
    rules: [{apiGroups: ["", example.com], apiVersions: ["*"], operations: [UPDATE, DELETE], resources: [configmaps, apps]}]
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
  object: {apiVersion: v1, kind: ConfigMap, metadata: {name: background}}
- verb: delete
  propagationPolicy: Orphan
  object: {apiVersion: v1, kind: ConfigMap, metadata: {name: orphan}}
- verb: delete
  propagationPolicy: Foreground
  object: {apiVersion: v1, kind: ConfigMap, metadata: {name: foreground}}
- verb: delete
  propagationPolicy: Foreground
  object: {apiVersion: v1, kind: ConfigMap, metadata: {name: refused}}
- verb: get
  object: {apiVersion: v1, kind: ConfigMap, metadata: {name: protected}}
# The delete is tried again.
- verb: patch
  patchType: merge
  patch: {metadata: {labels: null}}
  object: {apiVersion: v1, kind: ConfigMap, metadata: {name: protected}}
- verb: list
  object: {apiVersion: v1, kind: ConfigMap}
