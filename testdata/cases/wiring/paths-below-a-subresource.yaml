about: A built-in resource has no route below a subresource. A custom one ignores the rest of the path.
setup:
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {name: things.example.com}
  spec:
    group: example.com
    scope: Cluster
    names: {plural: things, kind: Thing}
    versions: [{name: v1, served: true, storage: true, subresources: {status: {}}, schema: {openAPIV3Schema: {type: object}}}]
- &thing {apiVersion: example.com/v1, kind: Thing, metadata: {name: a}}
- &quota {apiVersion: v1, kind: ResourceQuota, metadata: {name: a}}
steps:
- {verb: get, subresource: status/x, object: *quota}
- {verb: patch, patchType: merge, subresource: status/x, object: *quota, patch: {status: {hard: {pods: 1}}}}
- {verb: get, subresource: status/x, object: *thing}
