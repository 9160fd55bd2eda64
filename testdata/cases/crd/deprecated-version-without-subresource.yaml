about: A request for a subresource that a deprecated version does not have.
setup:
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {name: gauges.example.com}
  spec:
    group: example.com
    scope: Namespaced
    names: {kind: Gauge, plural: gauges}
    versions:
    - name: v1
      served: true
      storage: true
      deprecated: true
      subresources: {status: {}}
      schema:
        openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}
steps:
- verb: create
  object: {apiVersion: example.com/v1, kind: Gauge, metadata: {name: g, namespace: default}, spec: {replicas: 1}}
- verb: get
  subresource: status
  object: {apiVersion: example.com/v1, kind: Gauge, metadata: {name: g, namespace: default}}
- verb: get
  subresource: scale
  object: {apiVersion: example.com/v1, kind: Gauge, metadata: {name: g, namespace: default}}
- verb: patch
  subresource: scale
  patchType: merge
  patch: {spec: {replicas: 2}}
  object: {apiVersion: example.com/v1, kind: Gauge, metadata: {name: g, namespace: default}}
