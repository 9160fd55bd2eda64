about: Dependents go after their owner, generation by generation, unless a finalizer holds them.
controllers: [garbage-collector]
setup:
- {apiVersion: v1, kind: ConfigMap, metadata: {name: owner}}
- apiVersion: v1
  kind: ConfigMap
  metadata:
    name: child
    ownerReferences:
    - {apiVersion: v1, kind: ConfigMap, name: owner, uid: $UID(owner), blockOwnerDeletion: true}
- apiVersion: v1
  kind: Secret
  metadata:
    name: grandchild
    ownerReferences:
    - {apiVersion: v1, kind: ConfigMap, name: child, uid: $UID(child)}
- apiVersion: v1
  kind: ConfigMap
  metadata:
    name: held
    finalizers: [example.com/hold]
    ownerReferences:
    - {apiVersion: v1, kind: ConfigMap, name: owner, uid: $UID(owner)}
- apiVersion: v1
  kind: ConfigMap
  metadata:
    name: under-held
    ownerReferences:
    - {apiVersion: v1, kind: ConfigMap, name: held, uid: $UID(held)}
- apiVersion: v1
  kind: ConfigMap
  metadata:
    name: orphaning
    finalizers: [orphan]
    ownerReferences:
    - {apiVersion: v1, kind: ConfigMap, name: owner, uid: $UID(owner)}
- apiVersion: v1
  kind: ConfigMap
  metadata:
    name: spared
    ownerReferences:
    - {apiVersion: v1, kind: ConfigMap, name: orphaning, uid: $UID(orphaning)}
- apiVersion: v1
  kind: ConfigMap
  metadata:
    name: waiting
    finalizers: [foregroundDeletion]
    ownerReferences:
    - {apiVersion: v1, kind: ConfigMap, name: owner, uid: $UID(owner)}
- apiVersion: v1
  kind: ConfigMap
  metadata:
    name: awaited
    finalizers: [example.com/hold]
    ownerReferences:
    - {apiVersion: v1, kind: ConfigMap, name: waiting, uid: $UID(waiting), blockOwnerDeletion: true}
- apiVersion: v1
  kind: Event
  metadata:
    name: note
    ownerReferences:
    - {apiVersion: v1, kind: ConfigMap, name: owner, uid: $UID(owner)}
  involvedObject: {namespace: default}
- {apiVersion: v1, kind: ConfigMap, metadata: {name: slow, finalizers: [example.com/hold]}}
- apiVersion: v1
  kind: ConfigMap
  metadata:
    name: under-slow
    ownerReferences:
    - {apiVersion: v1, kind: ConfigMap, name: slow, uid: $UID(slow)}
steps:
- verb: delete
  dryRun: true
  object: {apiVersion: v1, kind: ConfigMap, metadata: {name: owner}}
- verb: get
  object: {apiVersion: v1, kind: ConfigMap, metadata: {name: child}}
- verb: delete
  object: {apiVersion: v1, kind: ConfigMap, metadata: {name: owner}}
- verb: list
  object: {apiVersion: v1, kind: ConfigMap}
- verb: list
  object: {apiVersion: v1, kind: Secret}
# Events are never collected.
- verb: get
  object: {apiVersion: v1, kind: Event, metadata: {name: note}}
- verb: patch
  patchType: merge
  patch: {metadata: {finalizers: null}}
  object: {apiVersion: v1, kind: ConfigMap, metadata: {name: held}}
- verb: patch
  patchType: merge
  patch: {metadata: {finalizers: null}}
  object: {apiVersion: v1, kind: ConfigMap, metadata: {name: awaited}}
# An owner that is held keeps its dependents.
- verb: delete
  object: {apiVersion: v1, kind: ConfigMap, metadata: {name: slow}}
- verb: list
  object: {apiVersion: v1, kind: ConfigMap}
- verb: patch
  patchType: merge
  patch: {metadata: {finalizers: null}}
  object: {apiVersion: v1, kind: ConfigMap, metadata: {name: slow}}
- verb: list
  object: {apiVersion: v1, kind: ConfigMap}
