about: A terminating namespace refuses creates before any webhook is called, and allows the rest.
webhooks:
  seen: {}
setup:
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {name: apps.platform.example.com}
  spec:
    group: platform.example.com
    scope: Namespaced
    names: {kind: App, plural: apps}
    versions:
    - name: v1
      served: true
      storage: true
      subresources:
        status: {}
        scale: {specReplicasPath: .spec.replicas, statusReplicasPath: .status.replicas}
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                replicas: {type: integer, default: 1}
                tier: {type: string}
                owner: {type: string}
                tags:
                  type: array
                  maxItems: 2000
                  items: {type: string, maxLength: 10}
            status:
              type: object
              properties:
                replicas: {type: integer}
                phase: {type: string}
- apiVersion: v1
  kind: Namespace
  metadata: {name: old}
- apiVersion: platform.example.com/v1
  kind: App
  metadata:
    name: web
    namespace: old
    labels: {case: seen}
  spec: {}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingWebhookConfiguration
  metadata: {name: validating}
  webhooks:
  - name: seen.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {url: $WEBHOOKS/seen, caBundle: $CA_BUNDLE}
    rules:
    - apiGroups: [platform.example.com]
      apiVersions: ['*']
      operations: ['*']
      resources: [apps]
    objectSelector:
      matchLabels: {case: seen}
steps:
- verb: delete
  object:
    apiVersion: v1
    kind: Namespace
    metadata: {name: old}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: new
      namespace: old
      labels: {case: seen}
    spec: {}
- verb: apply
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: new, namespace: old}
    spec: {}
- verb: create
  dryRun: true
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: new, namespace: old}
    spec: {}
- verb: patch
  patchType: merge
  patch:
    spec: {tier: gold}
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: web, namespace: old}
- verb: patch
  patchType: merge
  patch:
    status: {phase: Up}
  subresource: status
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: web, namespace: old}
- verb: delete
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: web, namespace: old}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: web
      namespace: absent
      labels: {case: seen}
    spec: {}
- verb: patch
  patchType: merge
  patch:
    spec: {tier: gold}
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: web, namespace: absent}
- verb: delete
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: web, namespace: absent}
