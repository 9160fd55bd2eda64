about: An owner stays until the dependents that block it have gone.
controllers: [garbage-collector]
setup:
- {apiVersion: v1, kind: ConfigMap, metadata: {name: quick}}
- apiVersion: v1
  kind: ConfigMap
  metadata:
    name: under-quick
    ownerReferences:
    - {apiVersion: v1, kind: ConfigMap, name: quick, uid: $UID(quick), blockOwnerDeletion: true}
- {apiVersion: v1, kind: ConfigMap, metadata: {name: owner}}
- apiVersion: v1
  kind: ConfigMap
  metadata:
    name: child
    ownerReferences:
    - {apiVersion: v1, kind: ConfigMap, name: owner, uid: $UID(owner), blockOwnerDeletion: true}
- apiVersion: v1
  kind: ConfigMap
  metadata:
    name: grandchild
    finalizers: [example.com/hold]
    ownerReferences:
    - {apiVersion: v1, kind: ConfigMap, name: child, uid: $UID(child), blockOwnerDeletion: true}
- apiVersion: v1
  kind: ConfigMap
  metadata:
    name: not-blocking
    finalizers: [example.com/hold]
    ownerReferences:
    - {apiVersion: v1, kind: ConfigMap, name: owner, uid: $UID(owner)}
- {apiVersion: v1, kind: ConfigMap, metadata: {name: other}}
- apiVersion: v1
  kind: ConfigMap
  metadata:
    name: unblocked
    finalizers: [example.com/hold]
    ownerReferences:
    - {apiVersion: v1, kind: ConfigMap, name: other, uid: $UID(other), blockOwnerDeletion: true}
steps:
- verb: delete
  propagationPolicy: Foreground
  object: {apiVersion: v1, kind: ConfigMap, metadata: {name: quick}}
- verb: delete
  propagationPolicy: Foreground
  object: {apiVersion: v1, kind: ConfigMap, metadata: {name: owner}}
- verb: list
  object: {apiVersion: v1, kind: ConfigMap}
# A dependent that comes late stays until the collector next looks at the owner.
- verb: create
  object:
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: late
      ownerReferences:
      - {apiVersion: v1, kind: ConfigMap, name: owner, uid: $UID(owner), blockOwnerDeletion: true}
- verb: patch
  patchType: merge
  patch: {metadata: {finalizers: null}}
  object: {apiVersion: v1, kind: ConfigMap, metadata: {name: grandchild}}
- verb: list
  object: {apiVersion: v1, kind: ConfigMap}
- verb: delete
  propagationPolicy: Foreground
  object: {apiVersion: v1, kind: ConfigMap, metadata: {name: other}}
- verb: patch
  patchType: merge
  patch: {metadata: {ownerReferences: [{apiVersion: v1, kind: ConfigMap, name: other, uid: $UID(other)}]}}
  object: {apiVersion: v1, kind: ConfigMap, metadata: {name: unblocked}}
- verb: list
  object: {apiVersion: v1, kind: ConfigMap}
