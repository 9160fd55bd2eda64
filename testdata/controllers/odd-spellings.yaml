about: A kind in lower case is followed. A version that is not served is not, even when the owner goes.
controllers: [garbage-collector]
setup:
- {apiVersion: v1, kind: ConfigMap, metadata: {name: owner}}
steps:
- verb: create
  object:
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: lower-case-and-missing
      ownerReferences:
      - {apiVersion: v1, kind: configmap, name: nobody, uid: 00000000-0000-0000-0000-000000000001}
- verb: create
  object:
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: lower-case
      ownerReferences:
      - {apiVersion: v1, kind: configmap, name: owner, uid: $UID(owner)}
- verb: create
  object:
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: unknown-version
      ownerReferences:
      - {apiVersion: v2, kind: ConfigMap, name: owner, uid: $UID(owner)}
- verb: delete
  object: {apiVersion: v1, kind: ConfigMap, metadata: {name: owner}}
- verb: list
  object: {apiVersion: v1, kind: ConfigMap}
