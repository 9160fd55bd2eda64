about: A reference that leads to no object is an owner that has gone. One that cannot be followed is left alone.
controllers: [garbage-collector]
setup:
- {apiVersion: v1, kind: Namespace, metadata: {name: elsewhere}}
- {apiVersion: v1, kind: ConfigMap, metadata: {name: owner}}
- {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: everywhere}}
- {apiVersion: v1, kind: ConfigMap, metadata: {name: adopted}}
steps:
- verb: create
  object:
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: never-existed
      ownerReferences:
      - {apiVersion: v1, kind: ConfigMap, name: nobody, uid: 00000000-0000-0000-0000-000000000001}
- verb: create
  object:
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: wrong-uid
      ownerReferences:
      - {apiVersion: v1, kind: ConfigMap, name: owner, uid: 00000000-0000-0000-0000-000000000002}
- verb: create
  object:
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: wrong-name
      ownerReferences:
      - {apiVersion: v1, kind: ConfigMap, name: misspelt, uid: $UID(owner)}
- verb: create
  object:
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: wrong-kind
      ownerReferences:
      - {apiVersion: v1, kind: Secret, name: owner, uid: $UID(owner)}
- verb: create
  object:
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: wrong-namespace
      namespace: elsewhere
      ownerReferences:
      - {apiVersion: v1, kind: ConfigMap, name: owner, uid: $UID(owner)}
- verb: create
  object:
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: half-right
      ownerReferences:
      - {apiVersion: v1, kind: ConfigMap, name: owner, uid: $UID(owner)}
      - {apiVersion: v1, kind: ConfigMap, name: nobody, uid: 00000000-0000-0000-0000-000000000001}
- verb: patch
  patchType: merge
  patch: {metadata: {ownerReferences: [{apiVersion: v1, kind: ConfigMap, name: nobody, uid: 00000000-0000-0000-0000-000000000001}]}}
  object: {apiVersion: v1, kind: ConfigMap, metadata: {name: adopted}}
- verb: create
  object:
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: unknown-kind
      ownerReferences:
      - {apiVersion: example.com/v1, kind: Mystery, name: nobody, uid: 00000000-0000-0000-0000-000000000003}
- verb: create
  object:
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: unknown-version
      ownerReferences:
      - {apiVersion: v2, kind: ConfigMap, name: nobody, uid: 00000000-0000-0000-0000-000000000004}
- verb: create
  object:
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata:
      name: under-namespaced
      ownerReferences:
      - {apiVersion: v1, kind: ConfigMap, name: owner, uid: $UID(owner)}
- verb: create
  object:
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: under-cluster-scoped
      ownerReferences:
      - {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, name: everywhere, uid: $UID(everywhere)}
- verb: delete
  object: {apiVersion: v1, kind: ConfigMap, metadata: {name: owner}}
- verb: delete
  object: {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: everywhere}}
- verb: get
  object: {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: under-namespaced}}
- verb: list
  object: {apiVersion: v1, kind: ConfigMap}
