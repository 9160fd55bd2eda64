about: Orphaned dependents lose their reference, and then the owner goes.
controllers: [garbage-collector]
setup:
- {apiVersion: v1, kind: ConfigMap, metadata: {name: owner}}
- {apiVersion: v1, kind: ConfigMap, metadata: {name: other}}
- apiVersion: v1
  kind: ConfigMap
  metadata:
    name: child
    ownerReferences:
    - {apiVersion: v1, kind: ConfigMap, name: owner, uid: $UID(owner), blockOwnerDeletion: true}
- apiVersion: v1
  kind: ConfigMap
  metadata:
    name: shared
    ownerReferences:
    - {apiVersion: v1, kind: ConfigMap, name: owner, uid: $UID(owner)}
    - {apiVersion: v1, kind: ConfigMap, name: other, uid: $UID(other)}
- apiVersion: v1
  kind: ConfigMap
  metadata:
    name: grandchild
    ownerReferences:
    - {apiVersion: v1, kind: ConfigMap, name: child, uid: $UID(child)}
- {apiVersion: v1, kind: ConfigMap, metadata: {name: held, finalizers: [example.com/hold]}}
- apiVersion: v1
  kind: ConfigMap
  metadata:
    name: under-held
    ownerReferences:
    - {apiVersion: v1, kind: ConfigMap, name: held, uid: $UID(held)}
- {apiVersion: v1, kind: ConfigMap, metadata: {name: by-finalizer, finalizers: [orphan]}}
- apiVersion: v1
  kind: ConfigMap
  metadata:
    name: under-finalizer
    ownerReferences:
    - {apiVersion: v1, kind: ConfigMap, name: by-finalizer, uid: $UID(by-finalizer)}
- {apiVersion: v1, kind: ConfigMap, metadata: {name: childless}}
steps:
- verb: delete
  propagationPolicy: Orphan
  object: {apiVersion: v1, kind: ConfigMap, metadata: {name: owner}}
- verb: delete
  propagationPolicy: Orphan
  object: {apiVersion: v1, kind: ConfigMap, metadata: {name: held}}
- verb: delete
  object: {apiVersion: v1, kind: ConfigMap, metadata: {name: by-finalizer}}
- verb: delete
  propagationPolicy: Orphan
  object: {apiVersion: v1, kind: ConfigMap, metadata: {name: childless}}
- verb: list
  object: {apiVersion: v1, kind: ConfigMap}
