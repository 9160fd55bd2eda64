about: Custom resources own and are owned, in any version and scope, and lose their owners with a CRD.
controllers: [garbage-collector]
setup:
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {name: apps.example.com}
  spec:
    group: example.com
    scope: Namespaced
    names: {kind: App, plural: apps}
    versions:
    - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}
    - {name: v2, served: true, storage: false, schema: {openAPIV3Schema: {type: object}}}
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {name: fleets.example.com}
  spec:
    group: example.com
    scope: Cluster
    names: {kind: Fleet, plural: fleets}
    versions:
    - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}
- {apiVersion: example.com/v1, kind: Fleet, metadata: {name: fleet}}
- apiVersion: example.com/v1
  kind: App
  metadata:
    name: web
    ownerReferences:
    - {apiVersion: example.com/v1, kind: Fleet, name: fleet, uid: $UID(fleet), blockOwnerDeletion: true}
- apiVersion: v1
  kind: ConfigMap
  metadata:
    name: config
    finalizers: [example.com/hold]
    ownerReferences:
    - {apiVersion: example.com/v2, kind: App, name: web, uid: $UID(web), blockOwnerDeletion: true}
- {apiVersion: v1, kind: ConfigMap, metadata: {name: parent}}
- apiVersion: example.com/v1
  kind: App
  metadata:
    name: kept
    ownerReferences:
    - {apiVersion: v1, kind: ConfigMap, name: parent, uid: $UID(parent)}
- {apiVersion: example.com/v1, kind: Fleet, metadata: {name: last}}
- apiVersion: example.com/v1
  kind: App
  metadata:
    name: shared
    ownerReferences:
    - {apiVersion: v1, kind: ConfigMap, name: parent, uid: $UID(parent)}
    - {apiVersion: example.com/v1, kind: Fleet, name: last, uid: $UID(last)}
- apiVersion: v1
  kind: Namespace
  metadata:
    name: owned
    ownerReferences:
    - {apiVersion: example.com/v1, kind: Fleet, name: last, uid: $UID(last)}
steps:
- verb: delete
  propagationPolicy: Foreground
  object: {apiVersion: example.com/v1, kind: Fleet, metadata: {name: fleet}}
- verb: list
  object: {apiVersion: example.com/v1, kind: App}
- verb: patch
  patchType: merge
  patch: {metadata: {finalizers: null}}
  object: {apiVersion: v1, kind: ConfigMap, metadata: {name: config}}
- verb: list
  object: {apiVersion: example.com/v1, kind: Fleet}
- verb: delete
  propagationPolicy: Orphan
  object: {apiVersion: v1, kind: ConfigMap, metadata: {name: parent}}
- verb: list
  object: {apiVersion: example.com/v1, kind: App}
- verb: delete
  object: {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: fleets.example.com}}
- verb: list
  object: {apiVersion: example.com/v1, kind: App}
- verb: get
  object: {apiVersion: v1, kind: Namespace, metadata: {name: owned}}
