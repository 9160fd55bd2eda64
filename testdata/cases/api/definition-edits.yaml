about: Changes to a CRD itself, by patch, apply and its status, and what its objects then do.
steps:
- verb: apply
  object:
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata: {name: tanks.example.com}
    spec:
      group: example.com
      scope: Cluster
      names: {kind: Tank, plural: tanks}
      versions:
      - {name: v1, served: true, storage: true, schema: &open {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}
      - {name: v2, served: true, storage: false, schema: *open}
- {verb: create, object: {apiVersion: example.com/v1, kind: Tank, metadata: {name: a, namespace: "", ownerReferences: [{apiVersion: v1, kind: Node, name: x, uid: "1"}, {apiVersion: v1, kind: Node, name: x, uid: "1"}]}, status: {full: true}}}
- {verb: patch, patchType: merge, patch: {spec: {scope: Namespaced}}, object: &crd {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: tanks.example.com}}}
- {verb: patch, patchType: strategic, patch: {spec: {names: {shortNames: [tk], categories: [all]}}}, object: *crd}
- {verb: patch, patchType: json, patch: [{op: replace, path: /spec/versions/0/storage, value: false}, {op: replace, path: /spec/versions/1/storage, value: true}], object: *crd}
- {verb: patch, patchType: json, patch: [{op: remove, path: /spec/versions/0}], object: *crd}
- {verb: patch, patchType: merge, subresource: status, patch: {status: {storedVersions: [v2]}}, object: *crd}
- {verb: patch, patchType: json, patch: [{op: remove, path: /spec/versions/0}], object: *crd}
- {verb: get, object: {apiVersion: example.com/v1, kind: Tank, metadata: {name: a}}}
- {verb: patch, patchType: json, patch: [{op: add, path: /spec/versions/-, value: {name: v1, served: false, storage: false, schema: *open}}], object: *crd}
- {verb: patch, patchType: merge, fieldManager: other, patch: {spec: {size: 1}}, object: &a {apiVersion: example.com/v2, kind: Tank, metadata: {name: a}}}
- {verb: patch, patchType: merge, patch: {spec: {preserveUnknownFields: true}}, object: *crd}
- {verb: delete, body: {kind: DeleteOptions, apiVersion: v1, propagationPolicy: Foreground}, object: *a}
- {verb: apply, object: {apiVersion: example.com/v2, kind: Tank, metadata: {name: a, finalizers: [example.com/late]}}}
- {verb: patch, patchType: merge, patch: {metadata: {finalizers: null}}, object: *a}
- {verb: create, dryRun: true, object: {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: tanks.mine.k8s.io}, spec: {group: mine.k8s.io, scope: Cluster, names: {kind: Tank, plural: tanks}, versions: [{name: v1, served: true, storage: true, schema: *open}]}}}
- {verb: create, dryRun: true, object: {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: tanks.mine.k8s.io, annotations: {api-approved.kubernetes.io: "unapproved, a test"}}, spec: {group: mine.k8s.io, scope: Cluster, names: {kind: Tank, plural: tanks}, versions: [{name: v1, served: true, storage: true, schema: *open}]}}}
- {verb: delete, dryRun: true, object: *crd}
