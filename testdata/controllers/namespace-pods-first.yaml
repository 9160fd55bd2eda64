about: Nothing else in a namespace is deleted while it has Pods.
controllers: [namespace, garbage-collector]
setup:
- {apiVersion: v1, kind: Namespace, metadata: {name: old}}
- {apiVersion: v1, kind: Pod, metadata: {name: held, namespace: old, finalizers: [example.com/hold]}, spec: {containers: [{name: c, image: i}], terminationGracePeriodSeconds: 0}}
- {apiVersion: v1, kind: ConfigMap, metadata: {name: config, namespace: old}}
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRole
  metadata:
    name: outside
    ownerReferences:
    - {apiVersion: v1, kind: Namespace, name: old, uid: $UID(old)}
steps:
- verb: delete
  object: {apiVersion: v1, kind: Namespace, metadata: {name: old}}
- verb: list
  object: {apiVersion: v1, kind: ConfigMap, metadata: {namespace: old}}
- verb: patch
  patchType: merge
  patch: {metadata: {finalizers: null}}
  object: {apiVersion: v1, kind: Pod, metadata: {name: held, namespace: old}}
- verb: list
  object: {apiVersion: v1, kind: ConfigMap, metadata: {namespace: old}}
- verb: get
  object: {apiVersion: v1, kind: Namespace, metadata: {name: old}}
# The namespace was its owner.
- verb: get
  object: {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: outside}}
