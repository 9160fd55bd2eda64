about: Rule scope and wildcards, object selectors on old and new labels, namespace selectors on cluster-scoped objects.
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
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {name: zones.platform.example.com}
  spec:
    group: platform.example.com
    scope: Cluster
    names: {kind: Zone, plural: zones}
    versions:
    - name: v1
      served: true
      storage: true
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
  metadata:
    name: prod
    labels: {env: prod}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingWebhookConfiguration
  metadata: {name: validating}
  webhooks:
  - name: namespaced.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {url: $WEBHOOKS/seen, caBundle: $CA_BUNDLE}
    rules:
    - apiGroups: [platform.example.com]
      apiVersions: ['*']
      operations: [CREATE, UPDATE]
      resources: [apps, zones]
      scope: Namespaced
    objectSelector:
      matchLabels: {case: namespaced}
  - name: cluster.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {url: $WEBHOOKS/seen, caBundle: $CA_BUNDLE}
    rules:
    - apiGroups: [platform.example.com]
      apiVersions: ['*']
      operations: [CREATE, UPDATE]
      resources: [apps, zones]
      scope: Cluster
    objectSelector:
      matchLabels: {case: cluster}
  - name: labelled.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {url: $WEBHOOKS/seen, caBundle: $CA_BUNDLE}
    rules:
    - apiGroups: [platform.example.com]
      apiVersions: ['*']
      operations: ['*']
      resources: [apps]
    objectSelector:
      matchLabels: {case: labelled}
  - name: in-prod.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {url: $WEBHOOKS/seen, caBundle: $CA_BUNDLE}
    rules:
    - apiGroups: [platform.example.com]
      apiVersions: ['*']
      operations: [CREATE, UPDATE]
      resources: [apps, zones]
      scope: '*'
    objectSelector:
      matchLabels: {case: in-prod}
    namespaceSelector:
      matchLabels: {env: prod}
  - name: by-name.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {url: $WEBHOOKS/seen, caBundle: $CA_BUNDLE}
    rules:
    - apiGroups: [platform.example.com]
      apiVersions: ['*']
      operations: [CREATE, UPDATE]
      resources: [apps]
    objectSelector:
      matchLabels: {case: by-name}
    namespaceSelector:
      matchExpressions:
      - key: kubernetes.io/metadata.name
        operator: NotIn
        values: [default]
  - name: star.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {url: $WEBHOOKS/seen, caBundle: $CA_BUNDLE}
    rules:
    - apiGroups: [platform.example.com]
      apiVersions: ['*']
      operations: [CREATE, UPDATE]
      resources: ['*']
    objectSelector:
      matchLabels: {case: star}
  - name: star-star.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {url: $WEBHOOKS/seen, caBundle: $CA_BUNDLE}
    rules:
    - apiGroups: [platform.example.com]
      apiVersions: ['*']
      operations: [CREATE, UPDATE]
      resources: ['*/*']
    objectSelector:
      matchLabels: {case: star-star}
  - name: any-status.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {url: $WEBHOOKS/seen, caBundle: $CA_BUNDLE}
    rules:
    - apiGroups: [platform.example.com]
      apiVersions: ['*']
      operations: [CREATE, UPDATE]
      resources: ['*/status']
    objectSelector:
      matchLabels: {case: any-status}
  - name: scale.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {url: $WEBHOOKS/seen, caBundle: $CA_BUNDLE}
    rules:
    - apiGroups: [platform.example.com]
      apiVersions: ['*']
      operations: [CREATE, UPDATE]
      resources: [apps/scale]
steps:
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: namespaced
      labels: {case: namespaced}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: Zone
    metadata:
      name: a
      labels: {case: namespaced}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: cluster
      labels: {case: cluster}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: Zone
    metadata:
      name: b
      labels: {case: cluster}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: web}
    spec: {}
- verb: patch
  patchType: merge
  patch:
    metadata:
      labels: {case: labelled}
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: web}
- verb: patch
  patchType: merge
  patch:
    metadata:
      labels: {case: null}
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: web}
- verb: patch
  patchType: merge
  patch:
    spec: {tier: gold}
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: web}
- verb: delete
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: web}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: labelled
      labels: {case: labelled}
    spec: {}
- verb: delete
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: labelled}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: in-prod
      labels: {case: in-prod}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: in-prod
      namespace: prod
      labels: {case: in-prod}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: Zone
    metadata:
      name: c
      labels: {case: in-prod}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: by-name
      labels: {case: by-name}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: by-name
      namespace: prod
      labels: {case: by-name}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: star
      labels: {case: star}
    spec: {}
- verb: patch
  patchType: merge
  patch:
    status: {phase: Up}
  subresource: status
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: star}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: star-star
      labels: {case: star-star}
    spec: {}
- verb: patch
  patchType: merge
  patch:
    status: {phase: Up}
  subresource: status
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: star-star}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: any-status
      labels: {case: any-status}
    spec: {}
- verb: patch
  patchType: merge
  patch:
    status: {phase: Up}
  subresource: status
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: any-status}
- verb: patch
  patchType: merge
  patch:
    spec: {replicas: 4}
  subresource: scale
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: star}
- verb: apply
  fieldValidation: Strict
  fieldManager: ci
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: labelled
      labels: {case: labelled}
    spec: {tier: gold}
- verb: apply
  force: true
  fieldManager: ci
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: labelled
      labels: {case: labelled}
    spec: {tier: silver}
