about: Patches that cannot be applied or that change identity, and match conditions that fail.
webhooks:
  missing-path:
    patch:
    - {op: replace, path: /spec/absent/deeper, value: 1}
  failed-test:
    patch:
    - {op: test, path: /spec/replicas, value: 9}
  not-a-list:
    patch: {op: add}
  empty:
    patch: []
  rename:
    patch:
    - {op: replace, path: /metadata/name, value: other}
  move:
    patch:
    - {op: replace, path: /metadata/namespace, value: kube-public}
  rekind:
    patch:
    - {op: replace, path: /kind, value: Zone}
  bad-label:
    patch:
    - {op: add, path: /metadata/labels/size, value: 3}
  bad-managers:
    patch:
    - {op: replace, path: /metadata/managedFields/0/operation, value: Other}
  deny-and-patch:
    response:
      allowed: false
      status: {code: 200, reason: Odd}
      warnings: [heard anyway]
    patch:
    - {op: add, path: /spec/tier, value: gold}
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
- apiVersion: admissionregistration.k8s.io/v1
  kind: MutatingWebhookConfiguration
  metadata: {name: mutating}
  webhooks:
  - name: missing-path.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {url: $WEBHOOKS/missing-path, caBundle: $CA_BUNDLE}
    rules:
    - apiGroups: [platform.example.com]
      apiVersions: ['*']
      operations: [CREATE, UPDATE]
      resources: [apps]
    objectSelector:
      matchLabels: {case: missing-path}
  - name: failed-test.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {url: $WEBHOOKS/failed-test, caBundle: $CA_BUNDLE}
    rules:
    - apiGroups: [platform.example.com]
      apiVersions: ['*']
      operations: [CREATE, UPDATE]
      resources: [apps]
    objectSelector:
      matchLabels: {case: failed-test}
  - name: not-a-list.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {url: $WEBHOOKS/not-a-list, caBundle: $CA_BUNDLE}
    rules:
    - apiGroups: [platform.example.com]
      apiVersions: ['*']
      operations: [CREATE, UPDATE]
      resources: [apps]
    objectSelector:
      matchLabels: {case: not-a-list}
  - name: empty.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {url: $WEBHOOKS/empty, caBundle: $CA_BUNDLE}
    rules:
    - apiGroups: [platform.example.com]
      apiVersions: ['*']
      operations: [CREATE, UPDATE]
      resources: [apps]
    objectSelector:
      matchLabels: {case: empty}
  - name: rename.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {url: $WEBHOOKS/rename, caBundle: $CA_BUNDLE}
    rules:
    - apiGroups: [platform.example.com]
      apiVersions: ['*']
      operations: [CREATE, UPDATE]
      resources: [apps]
    objectSelector:
      matchLabels: {case: rename}
  - name: move.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {url: $WEBHOOKS/move, caBundle: $CA_BUNDLE}
    rules:
    - apiGroups: [platform.example.com]
      apiVersions: ['*']
      operations: [CREATE, UPDATE]
      resources: [apps]
    objectSelector:
      matchLabels: {case: move}
  - name: rekind.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {url: $WEBHOOKS/rekind, caBundle: $CA_BUNDLE}
    rules:
    - apiGroups: [platform.example.com]
      apiVersions: ['*']
      operations: [CREATE, UPDATE]
      resources: [apps]
    objectSelector:
      matchLabels: {case: rekind}
  - name: bad-label.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {url: $WEBHOOKS/bad-label, caBundle: $CA_BUNDLE}
    rules:
    - apiGroups: [platform.example.com]
      apiVersions: ['*']
      operations: [CREATE, UPDATE]
      resources: [apps]
    objectSelector:
      matchLabels: {case: bad-label}
  - name: bad-managers.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {url: $WEBHOOKS/bad-managers, caBundle: $CA_BUNDLE}
    rules:
    - apiGroups: [platform.example.com]
      apiVersions: ['*']
      operations: [CREATE, UPDATE]
      resources: [apps]
    objectSelector:
      matchLabels: {case: bad-managers}
  - name: deny-and-patch.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {url: $WEBHOOKS/deny-and-patch, caBundle: $CA_BUNDLE}
    rules:
    - apiGroups: [platform.example.com]
      apiVersions: ['*']
      operations: [CREATE, UPDATE]
      resources: [apps]
    objectSelector:
      matchLabels: {case: deny-and-patch}
  - name: missing-path-ignore.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {url: $WEBHOOKS/missing-path, caBundle: $CA_BUNDLE}
    rules:
    - apiGroups: [platform.example.com]
      apiVersions: ['*']
      operations: [CREATE, UPDATE]
      resources: [apps]
    objectSelector:
      matchLabels: {case: missing-path-ignore}
    failurePolicy: Ignore
  - name: not-a-list-ignore.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {url: $WEBHOOKS/not-a-list, caBundle: $CA_BUNDLE}
    rules:
    - apiGroups: [platform.example.com]
      apiVersions: ['*']
      operations: [CREATE, UPDATE]
      resources: [apps]
    objectSelector:
      matchLabels: {case: not-a-list-ignore}
    failurePolicy: Ignore
  - name: on-delete.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {url: $WEBHOOKS/failed-test, caBundle: $CA_BUNDLE}
    rules:
    - apiGroups: [platform.example.com]
      apiVersions: ['*']
      operations: [DELETE]
      resources: [apps]
    objectSelector:
      matchLabels: {case: on-delete}
  - name: condition-error.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {url: $WEBHOOKS/empty, caBundle: $CA_BUNDLE}
    rules:
    - apiGroups: [platform.example.com]
      apiVersions: ['*']
      operations: [CREATE, UPDATE]
      resources: [apps]
    objectSelector:
      matchLabels: {case: condition-error}
    matchConditions:
    - {name: absent, expression: object.spec.owner == "a"}
  - name: condition-error-ignore.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {url: $WEBHOOKS/empty, caBundle: $CA_BUNDLE}
    rules:
    - apiGroups: [platform.example.com]
      apiVersions: ['*']
      operations: [CREATE, UPDATE]
      resources: [apps]
    objectSelector:
      matchLabels: {case: condition-error-ignore}
    failurePolicy: Ignore
    matchConditions:
    - {name: absent, expression: object.spec.owner == "a"}
  - name: condition-false-wins.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {url: $WEBHOOKS/empty, caBundle: $CA_BUNDLE}
    rules:
    - apiGroups: [platform.example.com]
      apiVersions: ['*']
      operations: [CREATE, UPDATE]
      resources: [apps]
    objectSelector:
      matchLabels: {case: condition-false-wins}
    matchConditions:
    - {name: absent, expression: object.spec.owner == "a"}
    - {name: never, expression: 'false'}
steps:
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: missing-path
      labels: {case: missing-path}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: failed-test
      labels: {case: failed-test}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: not-a-list
      labels: {case: not-a-list}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: empty
      labels: {case: empty}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: rename
      labels: {case: rename}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: move
      labels: {case: move}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: rekind
      labels: {case: rekind}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: bad-label
      labels: {case: bad-label}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: bad-managers
      labels: {case: bad-managers}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: deny-and-patch
      labels: {case: deny-and-patch}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: missing-path-ignore
      labels: {case: missing-path-ignore}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: not-a-list-ignore
      labels: {case: not-a-list-ignore}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: on-delete
      labels: {case: on-delete}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: condition-error
      labels: {case: condition-error}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: condition-error-ignore
      labels: {case: condition-error-ignore}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: condition-false-wins
      labels: {case: condition-false-wins}
    spec: {}
- verb: delete
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: on-delete}
