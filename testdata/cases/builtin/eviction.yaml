about: Evicting Pods, with and without disruption budgets.
setup:
- apiVersion: v1
  kind: Pod
  metadata:
    name: free
    labels: {app: free}
  spec:
    containers:
    - {name: app, image: 'app:1'}
    nodeName: node-1
- apiVersion: v1
  kind: Pod
  metadata:
    name: web
    labels: {app: web}
  spec:
    containers:
    - {name: app, image: 'app:1'}
    nodeName: node-1
- apiVersion: v1
  kind: Pod
  metadata:
    name: twice
    labels: {app: twice}
  spec:
    containers:
    - {name: app, image: 'app:1'}
    nodeName: node-1
- apiVersion: v1
  kind: Pod
  metadata:
    name: pending
    labels: {app: web}
  spec:
    containers:
    - {name: app, image: 'app:1'}
    nodeName: node-1
- apiVersion: v1
  kind: Pod
  metadata:
    name: now
    labels: {app: free}
  spec:
    containers:
    - {name: app, image: 'app:1'}
    nodeName: node-1
- apiVersion: policy/v1
  kind: PodDisruptionBudget
  metadata: {name: web}
  spec:
    minAvailable: 1
    selector:
      matchLabels: {app: web}
- apiVersion: policy/v1
  kind: PodDisruptionBudget
  metadata: {name: one}
  spec:
    minAvailable: 1
    selector:
      matchLabels: {app: twice}
- apiVersion: policy/v1
  kind: PodDisruptionBudget
  metadata: {name: two}
  spec:
    minAvailable: 1
    selector:
      matchLabels: {app: twice}
steps:
- verb: patch
  patchType: merge
  patch:
    status:
      phase: Running
      conditions:
      - {type: Ready, status: 'True'}
  subresource: status
  object:
    apiVersion: v1
    kind: Pod
    metadata: {name: free}
- verb: patch
  patchType: merge
  patch:
    status:
      phase: Running
      conditions:
      - {type: Ready, status: 'True'}
  subresource: status
  object:
    apiVersion: v1
    kind: Pod
    metadata: {name: web}
- verb: patch
  patchType: merge
  patch:
    status:
      phase: Running
      conditions:
      - {type: Ready, status: 'True'}
  subresource: status
  object:
    apiVersion: v1
    kind: Pod
    metadata: {name: twice}
- verb: create
  body:
    apiVersion: policy/v1
    kind: Eviction
    metadata: {name: other}
  subresource: free/eviction
  object:
    apiVersion: v1
    kind: Pod
    metadata: {name: free}
- verb: create
  body:
    apiVersion: policy/v1
    kind: Eviction
    metadata: {name: free}
  dryRun: true
  subresource: free/eviction
  object:
    apiVersion: v1
    kind: Pod
    metadata: {name: free}
- verb: create
  body:
    apiVersion: policy/v1
    kind: Eviction
    metadata: {name: free}
  subresource: free/eviction
  object:
    apiVersion: v1
    kind: Pod
    metadata: {name: free}
- verb: create
  body:
    apiVersion: policy/v1
    kind: Eviction
    metadata: {name: absent}
  subresource: absent/eviction
  object:
    apiVersion: v1
    kind: Pod
    metadata: {name: absent}
- verb: create
  body:
    apiVersion: policy/v1
    kind: Eviction
    metadata: {name: now}
    deleteOptions: {gracePeriodSeconds: 0}
  subresource: now/eviction
  object:
    apiVersion: v1
    kind: Pod
    metadata: {name: now}
- verb: create
  body:
    apiVersion: policy/v1
    kind: Eviction
    metadata: {name: pending}
  subresource: pending/eviction
  object:
    apiVersion: v1
    kind: Pod
    metadata: {name: pending}
- verb: create
  body:
    apiVersion: policy/v1
    kind: Eviction
    metadata: {name: twice}
  subresource: twice/eviction
  object:
    apiVersion: v1
    kind: Pod
    metadata: {name: twice}
- verb: patch
  patchType: merge
  patch:
    status: {observedGeneration: 1, disruptionsAllowed: 0, currentHealthy: 1, desiredHealthy: 1, expectedPods: 1}
  subresource: status
  object:
    apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {name: web}
- verb: create
  body:
    apiVersion: policy/v1
    kind: Eviction
    metadata: {name: web}
  subresource: web/eviction
  object:
    apiVersion: v1
    kind: Pod
    metadata: {name: web}
- verb: patch
  patchType: merge
  patch:
    status: {disruptionsAllowed: 1, currentHealthy: 2, expectedPods: 2}
  subresource: status
  object:
    apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {name: web}
- verb: create
  body:
    apiVersion: policy/v1
    kind: Eviction
    metadata: {name: web}
  subresource: web/eviction
  object:
    apiVersion: v1
    kind: Pod
    metadata: {name: web}
