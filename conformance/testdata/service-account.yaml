about: The ServiceAccount plugin. No Pod leaves it to add a token volume, since that gets a random name.
serverFlags: --enable-admission-plugins=ServiceAccount
setup:
- apiVersion: v1
  kind: Namespace
  metadata: {name: bare}
- apiVersion: v1
  kind: ServiceAccount
  metadata: {name: default}
  imagePullSecrets:
  - {name: registry}
- apiVersion: v1
  kind: ServiceAccount
  metadata: {name: quiet}
  automountServiceAccountToken: false
- apiVersion: v1
  kind: ServiceAccount
  metadata:
    name: strict
    annotations: {kubernetes.io/enforce-mountable-secrets: 'true'}
  automountServiceAccountToken: false
  secrets:
  - {name: allowed}
steps:
- verb: create
  object:
    apiVersion: v1
    kind: Pod
    metadata: {name: defaulted}
    spec:
      containers:
      - {name: app, image: 'app:1'}
      automountServiceAccountToken: false
- verb: create
  object:
    apiVersion: v1
    kind: Pod
    metadata: {name: mounted}
    spec:
      containers:
      - {name: app, image: 'app:1'}
      volumes:
      - name: kube-api-access-fixed
        emptyDir: {}
- verb: create
  object:
    apiVersion: v1
    kind: Pod
    metadata: {name: own-secret}
    spec:
      containers:
      - {name: app, image: 'app:1'}
      automountServiceAccountToken: false
      imagePullSecrets:
      - {name: mine}
- verb: create
  object:
    apiVersion: v1
    kind: Pod
    metadata: {name: quiet}
    spec:
      containers:
      - {name: app, image: 'app:1'}
      serviceAccountName: quiet
- verb: create
  object:
    apiVersion: v1
    kind: Pod
    metadata: {name: old-field}
    spec:
      containers:
      - {name: app, image: 'app:1'}
      serviceAccount: quiet
- verb: create
  object:
    apiVersion: v1
    kind: Pod
    metadata: {name: missing}
    spec:
      containers:
      - {name: app, image: 'app:1'}
      serviceAccountName: absent
- verb: create
  object:
    apiVersion: v1
    kind: Pod
    metadata: {name: no-default, namespace: bare}
    spec:
      containers:
      - {name: app, image: 'app:1'}
- verb: create
  object:
    apiVersion: v1
    kind: Pod
    metadata: {name: allowed}
    spec:
      containers:
      - {name: app, image: 'app:1'}
      serviceAccountName: strict
      volumes:
      - name: s
        secret: {secretName: allowed}
- verb: create
  object:
    apiVersion: v1
    kind: Pod
    metadata: {name: other}
    spec:
      containers:
      - {name: app, image: 'app:1'}
      serviceAccountName: strict
      volumes:
      - name: s
        secret: {secretName: other}
- verb: create
  object:
    apiVersion: v1
    kind: Pod
    metadata:
      name: mirror
      annotations: {kubernetes.io/config.mirror: a}
    spec:
      containers:
      - {name: app, image: 'app:1'}
      nodeName: node-1
      serviceAccountName: quiet
