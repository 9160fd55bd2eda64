about: matchPolicy Exact and Equivalent, AdmissionReview v1beta1, dry runs and audit annotations.
webhooks:
  seen: {}
  tier:
    patch:
    - {op: add, path: /spec/tier, value: gold}
  uid:
    response: {uid: wrong}
  deny:
    response:
      allowed: false
      status: {message: not today}
  audit:
    response:
      auditAnnotations: {checked: 'yes'}
  bad-audit:
    response:
      auditAnnotations: {not a key: x}
  untyped:
    response: {patch: W3sib3AiOiJhZGQiLCJwYXRoIjoiL3NwZWMvdGllciIsInZhbHVlIjoiZ29sZCJ9XQ==}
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
    - name: v2
      served: true
      storage: false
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
- apiVersion: admissionregistration.k8s.io/v1
  kind: MutatingWebhookConfiguration
  metadata: {name: mutating}
  webhooks:
  - name: convert-back.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {url: $WEBHOOKS/tier, caBundle: $CA_BUNDLE}
    rules:
    - apiGroups: [platform.example.com]
      apiVersions: [v1]
      operations: [CREATE, UPDATE]
      resources: [apps]
    objectSelector:
      matchLabels: {case: convert-back}
  - name: old-patch.example.com
    admissionReviewVersions: [v1beta1]
    sideEffects: None
    clientConfig: {url: $WEBHOOKS/tier, caBundle: $CA_BUNDLE}
    rules:
    - apiGroups: [platform.example.com]
      apiVersions: ['*']
      operations: [CREATE, UPDATE]
      resources: [apps]
    objectSelector:
      matchLabels: {case: old-patch}
  - name: old-untyped.example.com
    admissionReviewVersions: [v1beta1]
    sideEffects: None
    clientConfig: {url: $WEBHOOKS/untyped, caBundle: $CA_BUNDLE}
    rules:
    - apiGroups: [platform.example.com]
      apiVersions: ['*']
      operations: [CREATE, UPDATE]
      resources: [apps]
    objectSelector:
      matchLabels: {case: old-untyped}
  - name: untyped.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {url: $WEBHOOKS/untyped, caBundle: $CA_BUNDLE}
    rules:
    - apiGroups: [platform.example.com]
      apiVersions: ['*']
      operations: [CREATE, UPDATE]
      resources: [apps]
    objectSelector:
      matchLabels: {case: untyped}
  - name: dry.example.com
    admissionReviewVersions: [v1]
    sideEffects: NoneOnDryRun
    clientConfig: {url: $WEBHOOKS/tier, caBundle: $CA_BUNDLE}
    rules:
    - apiGroups: [platform.example.com]
      apiVersions: ['*']
      operations: [CREATE, UPDATE]
      resources: [apps]
    objectSelector:
      matchLabels: {case: dry}
  - name: audit-mutating.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {url: $WEBHOOKS/audit, caBundle: $CA_BUNDLE}
    rules:
    - apiGroups: [platform.example.com]
      apiVersions: ['*']
      operations: [CREATE, UPDATE]
      resources: [apps]
    objectSelector:
      matchLabels: {case: audit-mutating}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingWebhookConfiguration
  metadata: {name: validating}
  webhooks:
  - name: exact.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {url: $WEBHOOKS/seen, caBundle: $CA_BUNDLE}
    rules:
    - apiGroups: [platform.example.com]
      apiVersions: [v1]
      operations: [CREATE, UPDATE]
      resources: [apps]
    objectSelector:
      matchLabels: {case: exact}
    matchPolicy: Exact
  - name: equivalent.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {url: $WEBHOOKS/seen, caBundle: $CA_BUNDLE}
    rules:
    - apiGroups: [platform.example.com]
      apiVersions: [v1]
      operations: [CREATE, UPDATE]
      resources: [apps, apps/status]
    objectSelector:
      matchLabels: {case: equivalent}
    matchPolicy: Equivalent
  - name: old.example.com
    admissionReviewVersions: [v1beta1]
    sideEffects: None
    clientConfig: {url: $WEBHOOKS/seen, caBundle: $CA_BUNDLE}
    rules:
    - apiGroups: [platform.example.com]
      apiVersions: ['*']
      operations: [CREATE, UPDATE]
      resources: [apps]
    objectSelector:
      matchLabels: {case: old}
  - name: first-known.example.com
    admissionReviewVersions: [v9, v1beta1, v1]
    sideEffects: None
    clientConfig: {url: $WEBHOOKS/seen, caBundle: $CA_BUNDLE}
    rules:
    - apiGroups: [platform.example.com]
      apiVersions: ['*']
      operations: [CREATE, UPDATE]
      resources: [apps]
    objectSelector:
      matchLabels: {case: first-known}
  - name: old-uid.example.com
    admissionReviewVersions: [v1beta1]
    sideEffects: None
    clientConfig: {url: $WEBHOOKS/uid, caBundle: $CA_BUNDLE}
    rules:
    - apiGroups: [platform.example.com]
      apiVersions: ['*']
      operations: [CREATE, UPDATE]
      resources: [apps]
    objectSelector:
      matchLabels: {case: old-uid}
  - name: old-deny.example.com
    admissionReviewVersions: [v1beta1]
    sideEffects: None
    clientConfig: {url: $WEBHOOKS/deny, caBundle: $CA_BUNDLE}
    rules:
    - apiGroups: [platform.example.com]
      apiVersions: ['*']
      operations: [CREATE, UPDATE]
      resources: [apps]
    objectSelector:
      matchLabels: {case: old-deny}
  - name: dry-validating.example.com
    admissionReviewVersions: [v1]
    sideEffects: NoneOnDryRun
    clientConfig: {url: $WEBHOOKS/seen, caBundle: $CA_BUNDLE}
    rules:
    - apiGroups: [platform.example.com]
      apiVersions: ['*']
      operations: ['*']
      resources: [apps]
    objectSelector:
      matchLabels: {case: dry-validating}
  - name: audit.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {url: $WEBHOOKS/audit, caBundle: $CA_BUNDLE}
    rules:
    - apiGroups: [platform.example.com]
      apiVersions: ['*']
      operations: [CREATE, UPDATE]
      resources: [apps]
    objectSelector:
      matchLabels: {case: audit}
  - name: bad-audit.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {url: $WEBHOOKS/bad-audit, caBundle: $CA_BUNDLE}
    rules:
    - apiGroups: [platform.example.com]
      apiVersions: ['*']
      operations: [CREATE, UPDATE]
      resources: [apps]
    objectSelector:
      matchLabels: {case: bad-audit}
steps:
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: exact
      labels: {case: exact}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v2
    kind: App
    metadata:
      name: exact-v2
      labels: {case: exact}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v2
    kind: App
    metadata:
      name: equivalent
      labels: {case: equivalent}
    spec: {}
- verb: patch
  patchType: merge
  patch:
    status: {phase: Up}
  subresource: status
  object:
    apiVersion: platform.example.com/v2
    kind: App
    metadata: {name: equivalent}
- verb: create
  object:
    apiVersion: platform.example.com/v2
    kind: App
    metadata:
      name: convert-back
      labels: {case: convert-back}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: old
      labels: {case: old}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: first-known
      labels: {case: first-known}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: old-uid
      labels: {case: old-uid}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: old-deny
      labels: {case: old-deny}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: old-patch
      labels: {case: old-patch}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: old-untyped
      labels: {case: old-untyped}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: untyped
      labels: {case: untyped}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: audit
      labels: {case: audit}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: audit-mutating
      labels: {case: audit-mutating}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: bad-audit
      labels: {case: bad-audit}
    spec: {}
- verb: create
  dryRun: true
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: dry
      labels: {case: dry}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: dry-validating
      labels: {case: dry-validating}
    spec: {}
- verb: patch
  patchType: merge
  patch:
    spec: {tier: gold}
  dryRun: true
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: dry-validating}
- verb: delete
  dryRun: true
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: dry-validating}
- verb: create
  object:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingWebhookConfiguration
    metadata: {name: some}
    webhooks:
    - name: some.example.com
      admissionReviewVersions: [v1]
      sideEffects: Some
      clientConfig: {url: $WEBHOOKS/seen, caBundle: $CA_BUNDLE}
      rules:
      - apiGroups: [platform.example.com]
        apiVersions: ['*']
        operations: [CREATE, UPDATE]
        resources: [apps]
      objectSelector:
        matchLabels: {case: some}
- verb: create
  object:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingWebhookConfiguration
    metadata: {name: future}
    webhooks:
    - name: future.example.com
      admissionReviewVersions: [v9]
      sideEffects: None
      clientConfig: {url: $WEBHOOKS/seen, caBundle: $CA_BUNDLE}
      rules:
      - apiGroups: [platform.example.com]
        apiVersions: ['*']
        operations: [CREATE, UPDATE]
        resources: [apps]
      objectSelector:
        matchLabels: {case: future}
