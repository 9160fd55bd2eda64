about: A deleted namespace is emptied, through admission, and goes. Other finalizers keep it.
controllers: [namespace]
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
- {apiVersion: v1, kind: Namespace, metadata: {name: old}}
- {apiVersion: v1, kind: Namespace, metadata: {name: empty, labels: {case: seen}}}
- {apiVersion: v1, kind: Namespace, metadata: {name: held, finalizers: [example.com/hold]}}
- {apiVersion: v1, kind: Namespace, metadata: {name: foreign}, spec: {finalizers: [example.com/hold]}}
- {apiVersion: v1, kind: ConfigMap, metadata: {name: config, namespace: old, labels: {case: seen}}}
- {apiVersion: v1, kind: Secret, metadata: {name: orphaning, namespace: old, finalizers: [orphan]}}
- {apiVersion: example.com/v1, kind: App, metadata: {name: web, namespace: old}}
- {apiVersion: v1, kind: Pod, metadata: {name: pending, namespace: old}, spec: {containers: [{name: c, image: i}]}}
- {apiVersion: v1, kind: Service, metadata: {name: web, namespace: old}, spec: {clusterIP: 10.0.0.77, ports: [{port: 80}]}}
- {apiVersion: v1, kind: Event, metadata: {name: note, namespace: old}, involvedObject: {namespace: old}}
- {apiVersion: v1, kind: ConfigMap, metadata: {name: bystander}}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingWebhookConfiguration
  metadata: {name: seen}
  webhooks:
  - name: seen.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {url: $WEBHOOKS/seen, caBundle: $CA_BUNDLE}
    objectSelector: {matchLabels: {case: seen}}
    rules: [{apiGroups: [""], apiVersions: ["*"], operations: [UPDATE, DELETE], resources: [configmaps, namespaces, namespaces/status, namespaces/finalize]}]
steps:
- verb: delete
  object: {apiVersion: v1, kind: Namespace, metadata: {name: old}}
- verb: list
  object: {apiVersion: v1, kind: ConfigMap, metadata: {namespace: old}}
- verb: list
  object: {apiVersion: v1, kind: Secret, metadata: {namespace: old}}
- verb: list
  object: {apiVersion: example.com/v1, kind: App, metadata: {namespace: old}}
- verb: list
  object: {apiVersion: v1, kind: Pod, metadata: {namespace: old}}
- verb: list
  object: {apiVersion: v1, kind: Event, metadata: {namespace: old}}
- verb: list
  object: {apiVersion: v1, kind: ConfigMap}
# The address is free again.
- verb: create
  object: {apiVersion: v1, kind: Service, metadata: {name: web}, spec: {clusterIP: 10.0.0.77, ports: [{port: 80}]}}
- verb: delete
  object: {apiVersion: v1, kind: Namespace, metadata: {name: held}}
- verb: delete
  object: {apiVersion: v1, kind: Namespace, metadata: {name: foreign}}
- verb: patch
  patchType: merge
  patch: {metadata: {finalizers: null}}
  object: {apiVersion: v1, kind: Namespace, metadata: {name: held}}
- verb: delete
  object: {apiVersion: v1, kind: Namespace, metadata: {name: empty}}
