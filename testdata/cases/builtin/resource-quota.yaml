about: A quota counts from its status, which a step sets in place of the controller. Creating a Namespace lets a real server catch up.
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
  metadata: {name: team}
- apiVersion: v1
  kind: ResourceQuota
  metadata: {name: q, namespace: team}
  spec:
    hard: {pods: '2', requests.cpu: 500m, configmaps: '1', count/apps.platform.example.com: '1', services.nodeports: '0'}
steps:
- verb: create
  object:
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: unmetered, namespace: team}
    data: {}
- verb: patch
  patchType: merge
  patch:
    status:
      hard: {pods: '2', requests.cpu: 500m, configmaps: '1', count/apps.platform.example.com: '1', services.nodeports: '0'}
  subresource: status
  object:
    apiVersion: v1
    kind: ResourceQuota
    metadata: {name: q, namespace: team}
- verb: create
  object:
    apiVersion: v1
    kind: Namespace
    metadata: {name: pause-1}
- verb: create
  object:
    apiVersion: v1
    kind: Pod
    metadata: {name: a, namespace: team}
    spec:
      containers:
      - name: app
        image: app:1
        resources:
          requests: {cpu: 100m}
- verb: patch
  patchType: merge
  patch:
    status:
      used: {pods: '0', requests.cpu: '0', configmaps: '0', count/apps.platform.example.com: '0', services.nodeports: '0'}
  subresource: status
  object:
    apiVersion: v1
    kind: ResourceQuota
    metadata: {name: q, namespace: team}
- verb: create
  object:
    apiVersion: v1
    kind: Namespace
    metadata: {name: pause-2}
- verb: create
  object:
    apiVersion: v1
    kind: Pod
    metadata: {name: bare, namespace: team}
    spec:
      containers:
      - {name: app, image: 'app:1'}
- verb: create
  object:
    apiVersion: v1
    kind: Pod
    metadata: {name: big, namespace: team}
    spec:
      containers:
      - name: app
        image: app:1
        resources:
          requests: {cpu: 600m}
- verb: create
  dryRun: true
  object:
    apiVersion: v1
    kind: Pod
    metadata: {name: dry, namespace: team}
    spec:
      containers:
      - name: app
        image: app:1
        resources:
          requests: {cpu: 400m}
- verb: create
  object:
    apiVersion: v1
    kind: Pod
    metadata: {name: a, namespace: team}
    spec:
      containers:
      - name: app
        image: app:1
        resources:
          requests: {cpu: 300m}
- verb: get
  object:
    apiVersion: v1
    kind: ResourceQuota
    metadata: {name: q, namespace: team}
- verb: create
  object:
    apiVersion: v1
    kind: Pod
    metadata: {name: b, namespace: team}
    spec:
      containers:
      - name: app
        image: app:1
        resources:
          requests: {cpu: 300m}
- verb: create
  object:
    apiVersion: v1
    kind: Pod
    metadata: {name: b, namespace: team}
    spec:
      containers:
      - name: app
        image: app:1
        resources:
          requests: {cpu: 200m}
- verb: create
  object:
    apiVersion: v1
    kind: Pod
    metadata: {name: c, namespace: team}
    spec:
      containers:
      - name: app
        image: app:1
        resources:
          requests: {cpu: 0}
- verb: delete
  object:
    apiVersion: v1
    kind: Pod
    metadata: {name: a, namespace: team}
- verb: create
  object:
    apiVersion: v1
    kind: Pod
    metadata: {name: c, namespace: team}
    spec:
      containers:
      - name: app
        image: app:1
        resources:
          requests: {cpu: 0}
- verb: create
  object:
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: one, namespace: team}
    data: {}
- verb: create
  object:
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: two, namespace: team}
    data: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: one, namespace: team}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: two, namespace: team}
    spec: {}
- verb: create
  object:
    apiVersion: v1
    kind: Service
    metadata: {name: np, namespace: team}
    spec:
      type: NodePort
      clusterIP: 10.0.0.9
      ports:
      - {port: 80, nodePort: 30009}
- verb: create
  object:
    apiVersion: v1
    kind: Pod
    metadata: {name: elsewhere}
    spec:
      containers:
      - {name: app, image: 'app:1'}
- verb: get
  object:
    apiVersion: v1
    kind: ResourceQuota
    metadata: {name: q, namespace: team}
