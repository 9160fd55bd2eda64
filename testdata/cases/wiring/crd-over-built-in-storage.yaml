about: Deleting a CRD that has the name of a built-in resource leaves that resource's objects alone.
setup:
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {name: things.example.com}
  spec:
    group: example.com
    scope: Cluster
    names: {plural: things, kind: Thing}
    versions: &versions [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {name: customresourcedefinitions.apiextensions.k8s.io, annotations: {api-approved.kubernetes.io: "unapproved, test"}}
  spec:
    group: apiextensions.k8s.io
    scope: Cluster
    names: {plural: customresourcedefinitions, kind: CustomResourceDefinition}
    versions: *versions
steps:
- {verb: delete, object: {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: customresourcedefinitions.apiextensions.k8s.io}}}
- {verb: create, object: {apiVersion: example.com/v1, kind: Thing, metadata: {name: a}}}
