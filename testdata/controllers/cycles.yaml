about: Objects that own each other, or themselves, can be deleted in the foreground.
controllers: [garbage-collector]
setup:
- {apiVersion: v1, kind: ConfigMap, metadata: {name: a}}
- apiVersion: v1
  kind: ConfigMap
  metadata:
    name: b
    ownerReferences:
    - {apiVersion: v1, kind: ConfigMap, name: a, uid: $UID(a), blockOwnerDeletion: true}
- apiVersion: v1
  kind: ConfigMap
  metadata:
    name: c
    ownerReferences:
    - {apiVersion: v1, kind: ConfigMap, name: b, uid: $UID(b), blockOwnerDeletion: true}
- {apiVersion: v1, kind: ConfigMap, metadata: {name: ring-x}}
- apiVersion: v1
  kind: ConfigMap
  metadata:
    name: ring-y
    ownerReferences:
    - {apiVersion: v1, kind: ConfigMap, name: ring-x, uid: $UID(ring-x), blockOwnerDeletion: true}
- {apiVersion: v1, kind: ConfigMap, metadata: {name: self}}
steps:
- verb: patch
  patchType: merge
  patch: {metadata: {ownerReferences: [{apiVersion: v1, kind: ConfigMap, name: c, uid: $UID(c), blockOwnerDeletion: true}]}}
  object: {apiVersion: v1, kind: ConfigMap, metadata: {name: a}}
- verb: patch
  patchType: merge
  patch: {metadata: {ownerReferences: [{apiVersion: v1, kind: ConfigMap, name: ring-y, uid: $UID(ring-y), blockOwnerDeletion: true}]}}
  object: {apiVersion: v1, kind: ConfigMap, metadata: {name: ring-x}}
- verb: patch
  patchType: merge
  patch: {metadata: {ownerReferences: [{apiVersion: v1, kind: ConfigMap, name: self, uid: $UID(self), blockOwnerDeletion: true}]}}
  object: {apiVersion: v1, kind: ConfigMap, metadata: {name: self}}
- verb: delete
  propagationPolicy: Foreground
  object: {apiVersion: v1, kind: ConfigMap, metadata: {name: a}}
- verb: delete
  object: {apiVersion: v1, kind: ConfigMap, metadata: {name: ring-x}}
- verb: delete
  propagationPolicy: Foreground
  object: {apiVersion: v1, kind: ConfigMap, metadata: {name: self}}
- verb: list
  object: {apiVersion: v1, kind: ConfigMap}
