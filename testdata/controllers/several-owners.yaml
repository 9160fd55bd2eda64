about: An object stays as long as one of its owners does.
controllers: [garbage-collector]
setup:
- {apiVersion: v1, kind: ConfigMap, metadata: {name: first}}
- {apiVersion: v1, kind: ConfigMap, metadata: {name: second}}
- {apiVersion: v1, kind: Secret, metadata: {name: third}}
- apiVersion: v1
  kind: ConfigMap
  metadata:
    name: shared
    ownerReferences:
    - {apiVersion: v1, kind: ConfigMap, name: first, uid: $UID(first)}
    - {apiVersion: v1, kind: ConfigMap, name: second, uid: $UID(second), blockOwnerDeletion: true}
    - {apiVersion: v1, kind: Secret, name: third, uid: $UID(third)}
steps:
- verb: delete
  object: {apiVersion: v1, kind: ConfigMap, metadata: {name: first}}
- verb: get
  object: {apiVersion: v1, kind: ConfigMap, metadata: {name: shared}}
- verb: delete
  propagationPolicy: Foreground
  object: {apiVersion: v1, kind: ConfigMap, metadata: {name: second}}
- verb: get
  object: {apiVersion: v1, kind: ConfigMap, metadata: {name: shared}}
- verb: delete
  object: {apiVersion: v1, kind: Secret, metadata: {name: third}}
- verb: get
  object: {apiVersion: v1, kind: ConfigMap, metadata: {name: shared}}
