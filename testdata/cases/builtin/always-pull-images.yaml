about: AlwaysPullImages sets the pull policy, and refuses a Pod in which a webhook has set it back.
serverFlags: --enable-admission-plugins=AlwaysPullImages
webhooks:
  undo:
    patch:
    - {op: replace, path: /spec/containers/0/imagePullPolicy, value: Never}
setup:
- apiVersion: admissionregistration.k8s.io/v1
  kind: MutatingWebhookConfiguration
  metadata: {name: mutating}
  webhooks:
  - name: undo.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {url: $WEBHOOKS/undo, caBundle: $CA_BUNDLE}
    rules:
    - apiGroups: ['']
      apiVersions: ['*']
      operations: [CREATE, UPDATE]
      resources: [pods]
    objectSelector:
      matchLabels: {case: undo}
    reinvocationPolicy: IfNeeded
  - name: undo-too.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {url: $WEBHOOKS/undo, caBundle: $CA_BUNDLE}
    rules:
    - apiGroups: ['']
      apiVersions: ['*']
      operations: [CREATE, UPDATE]
      resources: [pods]
    objectSelector:
      matchLabels: {case: undo}
    reinvocationPolicy: IfNeeded
steps:
- verb: create
  object:
    apiVersion: v1
    kind: Pod
    metadata: {name: web}
    spec:
      containers:
      - {name: app, image: 'app:1'}
      initContainers:
      - {name: init, image: 'init:1', imagePullPolicy: Never}
- verb: patch
  patchType: strategic
  patch:
    spec:
      containers:
      - {name: app, image: 'app:2'}
  object:
    apiVersion: v1
    kind: Pod
    metadata: {name: web}
- verb: patch
  patchType: strategic
  patch:
    spec:
      ephemeralContainers:
      - {name: debug, image: 'shell:1'}
  subresource: ephemeralcontainers
  object:
    apiVersion: v1
    kind: Pod
    metadata: {name: web}
- verb: create
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      selector:
        matchLabels: {app: web}
      template:
        metadata:
          labels: {app: web}
        spec:
          containers:
          - {name: app, image: 'app:1'}
- verb: create
  object:
    apiVersion: v1
    kind: Pod
    metadata:
      name: undo
      labels: {case: undo}
    spec:
      containers:
      - {name: app, image: 'app:1'}
