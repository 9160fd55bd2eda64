about: Binding, status, resize and ephemeral containers of a Pod, and its graceful deletion.
setup:
- apiVersion: v1
  kind: Node
  metadata: {name: node-1}
  status:
    allocatable: {cpu: '1', memory: 1Gi}
- apiVersion: v1
  kind: Pod
  metadata:
    name: web
    labels: {app: web}
  spec:
    containers:
    - name: app
      image: app:1
      resources:
        requests: {cpu: 100m, memory: 64Mi}
        limits: {cpu: 200m, memory: 64Mi}
- apiVersion: v1
  kind: Pod
  metadata: {name: gated}
  spec:
    containers:
    - {name: app, image: 'app:1'}
    schedulingGates:
    - {name: wait}
- apiVersion: v1
  kind: Pod
  metadata: {name: idle}
  spec:
    containers:
    - {name: app, image: 'app:1'}
- apiVersion: v1
  kind: Pod
  metadata: {name: done}
  spec:
    containers:
    - {name: app, image: 'app:1'}
    nodeName: node-1
- apiVersion: v1
  kind: Pod
  metadata: {name: brief}
  spec:
    containers:
    - {name: app, image: 'app:1'}
    nodeName: node-1
    terminationGracePeriodSeconds: 0
steps:
- verb: create
  body:
    apiVersion: v1
    kind: Binding
    metadata: {name: web}
    target: {kind: Node, name: ''}
  subresource: web/binding
  object:
    apiVersion: v1
    kind: Pod
    metadata: {name: web}
- verb: create
  body:
    apiVersion: v1
    kind: Binding
    metadata: {name: other}
    target: {kind: Node, name: node-1}
  subresource: web/binding
  object:
    apiVersion: v1
    kind: Pod
    metadata: {name: web}
- verb: create
  body:
    apiVersion: v1
    kind: Binding
    metadata: {name: web}
    target: {kind: Node, name: node-1}
  dryRun: true
  subresource: web/binding
  object:
    apiVersion: v1
    kind: Pod
    metadata: {name: web}
- verb: create
  body:
    apiVersion: v1
    kind: Binding
    metadata:
      name: web
      annotations: {by: scheduler}
    target: {kind: Node, name: node-1}
  subresource: web/binding
  object:
    apiVersion: v1
    kind: Pod
    metadata: {name: web}
- verb: create
  body:
    apiVersion: v1
    kind: Binding
    metadata: {name: web}
    target: {kind: Node, name: node-2}
  subresource: web/binding
  object:
    apiVersion: v1
    kind: Pod
    metadata: {name: web}
- verb: create
  body:
    apiVersion: v1
    kind: Binding
    metadata: {name: gated}
    target: {kind: Node, name: node-1}
  subresource: gated/binding
  object:
    apiVersion: v1
    kind: Pod
    metadata: {name: gated}
- verb: create
  body:
    apiVersion: v1
    kind: Binding
    metadata: {name: absent}
    target: {kind: Node, name: node-1}
  subresource: absent/binding
  object:
    apiVersion: v1
    kind: Pod
    metadata: {name: absent}
- verb: patch
  patchType: merge
  patch:
    spec: {activeDeadlineSeconds: 5}
    status: {phase: Running, podIP: 10.1.0.1}
  subresource: status
  object:
    apiVersion: v1
    kind: Pod
    metadata: {name: web}
- verb: patch
  patchType: merge
  patch:
    status:
      podIPs:
      - {ip: nonsense}
      podIP: nonsense
  subresource: status
  object:
    apiVersion: v1
    kind: Pod
    metadata: {name: web}
- verb: patch
  patchType: merge
  patch:
    status: {qosClass: Guaranteed}
  subresource: status
  object:
    apiVersion: v1
    kind: Pod
    metadata: {name: web}
- verb: patch
  patchType: merge
  patch:
    status: {phase: Failed}
  object:
    apiVersion: v1
    kind: Pod
    metadata: {name: web}
- verb: patch
  patchType: strategic
  patch:
    spec:
      containers:
      - name: app
        resources:
          requests: {cpu: 150m}
  object:
    apiVersion: v1
    kind: Pod
    metadata: {name: web}
- verb: patch
  patchType: strategic
  patch:
    spec:
      containers:
      - name: app
        resources:
          requests: {cpu: 150m}
  subresource: resize
  object:
    apiVersion: v1
    kind: Pod
    metadata: {name: web}
- verb: patch
  patchType: merge
  patch:
    status:
      containerStatuses:
      - name: app
        image: app:1
        imageID: ''
        ready: true
        restartCount: 0
        state:
          running: {}
        resources: {}
  subresource: status
  object:
    apiVersion: v1
    kind: Pod
    metadata: {name: web}
- verb: patch
  patchType: strategic
  patch:
    spec:
      containers:
      - name: app
        image: app:2
        resources:
          requests: {cpu: 160m}
  subresource: resize
  object:
    apiVersion: v1
    kind: Pod
    metadata: {name: web}
- verb: patch
  patchType: strategic
  patch:
    spec:
      containers:
      - name: app
        resources:
          requests: {cpu: 200m}
  subresource: resize
  object:
    apiVersion: v1
    kind: Pod
    metadata: {name: web}
- verb: patch
  patchType: strategic
  patch:
    spec:
      containers:
      - name: app
        resources:
          requests: {cpu: 300m}
  subresource: resize
  object:
    apiVersion: v1
    kind: Pod
    metadata: {name: web}
- verb: patch
  patchType: strategic
  patch:
    spec:
      ephemeralContainers:
      - {name: debug, image: shell}
  object:
    apiVersion: v1
    kind: Pod
    metadata: {name: web}
- verb: patch
  patchType: strategic
  patch:
    spec:
      ephemeralContainers:
      - {name: debug, image: shell, targetContainerName: app}
  subresource: ephemeralcontainers
  object:
    apiVersion: v1
    kind: Pod
    metadata: {name: web}
- verb: patch
  patchType: strategic
  patch:
    spec:
      ephemeralContainers:
      - name: app
        image: shell
        ports:
        - {containerPort: 80}
  subresource: ephemeralcontainers
  object:
    apiVersion: v1
    kind: Pod
    metadata: {name: web}
- verb: patch
  patchType: merge
  patch:
    spec:
      ephemeralContainers: []
  subresource: ephemeralcontainers
  object:
    apiVersion: v1
    kind: Pod
    metadata: {name: web}
- verb: delete
  dryRun: true
  object:
    apiVersion: v1
    kind: Pod
    metadata: {name: web}
- verb: delete
  object:
    apiVersion: v1
    kind: Pod
    metadata: {name: web}
- verb: delete
  object:
    apiVersion: v1
    kind: Pod
    metadata: {name: web}
- verb: patch
  patchType: merge
  patch:
    metadata:
      finalizers: [example.com/late]
  object:
    apiVersion: v1
    kind: Pod
    metadata: {name: web}
- verb: patch
  patchType: merge
  patch:
    metadata: {deletionGracePeriodSeconds: 1}
  object:
    apiVersion: v1
    kind: Pod
    metadata: {name: web}
- verb: create
  object:
    apiVersion: v1
    kind: Pod
    metadata:
      name: web
      labels: {app: web}
    spec:
      containers:
      - name: app
        image: app:1
        resources:
          requests: {cpu: 100m, memory: 64Mi}
          limits: {cpu: 200m, memory: 64Mi}
- verb: delete
  object:
    apiVersion: v1
    kind: Pod
    metadata: {name: idle}
- verb: delete
  object:
    apiVersion: v1
    kind: Pod
    metadata: {name: brief}
- verb: patch
  patchType: merge
  patch:
    status: {phase: Succeeded}
  subresource: status
  object:
    apiVersion: v1
    kind: Pod
    metadata: {name: done}
- verb: delete
  object:
    apiVersion: v1
    kind: Pod
    metadata: {name: done}
