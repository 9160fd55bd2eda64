about: Tables of built-in kinds, where no cell holds an age; metadata-only reads; field selectors.
setup:
- apiVersion: v1
  kind: PodTemplate
  metadata: {name: web}
  template:
    metadata:
      labels: {app: web}
    spec:
      containers:
      - {name: app, image: 'app:1'}
- apiVersion: v1
  kind: Pod
  metadata: {name: a}
  spec:
    containers:
    - {name: app, image: 'app:1'}
    nodeName: node-1
- apiVersion: v1
  kind: Pod
  metadata: {name: b}
  spec:
    containers:
    - {name: app, image: 'app:1'}
- apiVersion: v1
  kind: Secret
  metadata: {name: s}
  type: example.com/token
steps:
- verb: get
  accept: application/json;as=Table;v=v1;g=meta.k8s.io
  object:
    apiVersion: v1
    kind: PodTemplate
    metadata: {name: web}
- verb: list
  accept: application/json;as=Table;v=v1;g=meta.k8s.io
  object: {apiVersion: v1, kind: PodTemplate}
- verb: list
  accept: application/json;as=Table;v=v1;g=meta.k8s.io
  labelSelector: absent=true
  object:
    apiVersion: v1
    kind: Pod
    metadata: {namespace: kube-public}
- verb: list
  accept: application/json;as=Table;v=v1;g=meta.k8s.io
  labelSelector: absent=true
  object:
    apiVersion: v1
    kind: Service
    metadata: {namespace: kube-public}
- verb: list
  accept: application/json;as=Table;v=v1;g=meta.k8s.io
  labelSelector: absent=true
  object:
    apiVersion: v1
    kind: Node
    metadata: {namespace: kube-public}
- verb: list
  accept: application/json;as=Table;v=v1;g=meta.k8s.io
  labelSelector: absent=true
  object:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {namespace: kube-public}
- verb: list
  accept: application/json;as=Table;v=v1;g=meta.k8s.io
  labelSelector: absent=true
  object:
    apiVersion: batch/v1
    kind: CronJob
    metadata: {namespace: kube-public}
- verb: list
  accept: application/json;as=Table;v=v1;g=meta.k8s.io
  labelSelector: absent=true
  object:
    apiVersion: rbac.authorization.k8s.io/v1
    kind: Role
    metadata: {namespace: kube-public}
- verb: get
  accept: application/json;as=PartialObjectMetadata;v=v1;g=meta.k8s.io
  object:
    apiVersion: v1
    kind: PodTemplate
    metadata: {name: web}
- verb: list
  accept: application/json;as=PartialObjectMetadataList;v=v1;g=meta.k8s.io
  object: {apiVersion: v1, kind: Pod}
- verb: get
  accept: text/html
  object:
    apiVersion: v1
    kind: PodTemplate
    metadata: {name: web}
- verb: list
  fieldSelector: spec.nodeName=node-1
  object: {apiVersion: v1, kind: Pod}
- verb: list
  fieldSelector: status.phase!=Pending
  object: {apiVersion: v1, kind: Pod}
- verb: list
  fieldSelector: spec.priority=0
  object: {apiVersion: v1, kind: Pod}
- verb: list
  fieldSelector: type=example.com/token
  object: {apiVersion: v1, kind: Secret}
- verb: list
  labelSelector: a in (
  object: {apiVersion: v1, kind: Pod}
