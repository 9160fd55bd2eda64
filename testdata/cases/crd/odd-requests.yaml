about: Bodies and patches that change what an object is, that are not objects, or whose metadata is odd.
setup:
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {name: pools.example.com}
  spec:
    group: example.com
    scope: Namespaced
    names: {kind: Pool, plural: pools}
    versions:
    - &version
      name: v1
      served: true
      storage: true
      subresources:
        status: {}
        scale: {specReplicasPath: .spec.size, statusReplicasPath: .status.size, labelSelectorPath: .status.selector}
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec: {type: object, x-kubernetes-preserve-unknown-fields: true, properties: {tier: {type: string, default: low}}}
            status: {type: object, x-kubernetes-preserve-unknown-fields: true}
    - {<<: *version, name: v2, storage: false}
- &a {apiVersion: example.com/v1, kind: Pool, metadata: {name: a, namespace: default}}
steps:
- {verb: create, body: "[]", object: &b {apiVersion: example.com/v1, kind: Pool, metadata: {name: b, namespace: default}}}
- {verb: create, body: "null", object: *b}
- {verb: create, body: "", object: *b}
- {verb: create, body: {metadata: {name: b}}, object: *b}
- {verb: create, body: {kind: Pool, metadata: {name: b}}, object: *b}
- {verb: create, body: {apiVersion: example.com/v2, kind: Pool, metadata: {name: b}}, object: *b}
- {verb: create, body: {apiVersion: example.com/v9, kind: Pool, metadata: {name: b}}, object: *b}
- {verb: create, body: {apiVersion: example.com/v1, kind: Tank, metadata: {name: b}, typo: 1}, object: *b}
- {verb: create, body: {apiVersion: example.com/v1, kind: PoolList, metadata: {name: b}, items: []}, object: *b}
- {verb: create, body: {apiVersion: v1, kind: Status, metadata: {name: b}}, object: *b}
- {verb: create, body: {apiVersion: example.com/v1, kind: Pool, metadata: null}, object: *b}
- {verb: create, body: {apiVersion: example.com/v1, kind: Pool, metadata: [b]}, object: *b}
- {verb: create, body: {apiVersion: example.com/v1, kind: Pool, metadata: {Name: b}}, object: *b}
- {verb: create, body: {apiVersion: example.com/v1, Kind: Pool, metadata: {name: b}}, object: *b}
- {verb: create, body: {apiVersion: example.com/v1, kind: Pool, metadata: {name: b, creationTimestamp: yesterday}}, object: *b}
- {verb: create, dryRun: true, body: '{"apiVersion": "example.com/v1", "kind": "Pool", "metadata": {"name": "b", "labels": {}, "annotations": {"a": null}, "finalizers": [], "ownerReferences": null, "selfLink": "/x", "generation": 2.0, "generateName": ""}, "items": [1]}', object: *b}
- {verb: create, dryRun: true, body: '{"apiVersion":"example.com/v1","kind":"Pool","metadata":{"name":"x","name":"b"},"spec":{"a":1,"a":1e2,"b":1e400}}', object: *b}
- {verb: create, body: '{"apiVersion":"example.com/v1","kind":"Pool","metadata":{"name":"x","name":"b","annotations":{"a":"\ud800<\u2028"}},"spec":{"a":1,"a":1e2,"b":-0.0,"c":1e21,"d":18446744073709551616}}', object: *b}
- {verb: patch, patchType: merge, patch: {kind: Tank}, object: *a}
- {verb: patch, patchType: merge, patch: {kind: null}, object: *a}
- {verb: patch, patchType: merge, patch: {apiVersion: example.com/v2}, object: *a}
- {verb: patch, patchType: merge, patch: {metadata: null}, object: *a}
- {verb: patch, patchType: merge, patch: {metadata: {name: c}}, object: *a}
- {verb: patch, patchType: merge, patch: {metadata: {namespace: null, uid: null, creationTimestamp: null, resourceVersion: null, generation: null}}, object: *a}
- {verb: patch, patchType: merge, patch: {metadata: {deletionGracePeriodSeconds: 3}}, object: *a}
- {verb: patch, patchType: merge, patch: {metadata: {resourceVersion: nonsense}}, object: *a}
- {verb: patch, patchType: merge, patch: [1], object: *a}
- {verb: patch, patchType: json, patch: {op: add}, object: *a}
- {verb: patch, patchType: json, patch: [{op: replace, path: "", value: {}}], object: *a}
- {verb: patch, patchType: json, patch: [{op: add, path: /spec, value: {}}, {op: copy, from: /metadata/name, path: /spec/name}, {op: move, from: /spec/name, path: /spec/tier}], object: *a}
- {verb: patch, patchType: json, patch: [{op: add, path: /spec/size, value: 1, extra: 1}], fieldValidation: Strict, object: *a}
- {verb: get, subresource: scale, object: *a}
- {verb: patch, patchType: json, subresource: scale, patch: [{op: add, path: /spec/replicas, value: 2}], object: *a}
- {verb: patch, patchType: strategic, subresource: scale, patch: {spec: {replicas: 3}}, object: *a}
- {verb: patch, patchType: merge, subresource: scale, patch: {metadata: {labels: {a: b}}, status: {replicas: 9}, spec: {replicas: 0}}, object: *a}
- {verb: patch, patchType: merge, subresource: status, patch: {status: {selector: {app: web}}}, object: *a}
- {verb: patch, patchType: merge, subresource: status, patch: {status: {selector: "app in (", size: 2}}, object: *a}
- {verb: get, subresource: scale, object: *a}
- {verb: patch, patchType: merge, patch: {spec: {size: 2147483648}}, object: *a}
- {verb: update, subresource: scale, body: *a, object: *a}
- {verb: update, subresource: scale, body: {metadata: {name: a}, spec: {replicas: 4}}, object: *a}
- {verb: update, subresource: scale, body: {apiVersion: apps/v1beta2, kind: Scale, metadata: {name: a}, spec: {replicas: 5}}, object: *a}
- {verb: apply, body: {apiVersion: example.com/v2, kind: Pool, metadata: {name: a}}, object: *a}
- {verb: apply, body: {apiVersion: example.com/v1, kind: Tank, metadata: {name: a}}, object: *a}
- {verb: apply, body: {apiVersion: example.com/v1, kind: Pool}, object: *a}
- {verb: apply, body: {apiVersion: example.com/v1, kind: Pool, metadata: {name: a, managedFields: []}}, object: *a}
- {verb: apply, object: {apiVersion: example.com/v1, kind: Pool, metadata: {name: c, namespace: default, uid: mine}}}
- {verb: apply, subresource: status, object: {apiVersion: example.com/v1, kind: Pool, metadata: {name: c, namespace: default}}}
- {verb: apply, fieldManager: kubectl, object: {apiVersion: example.com/v1, kind: Pool, metadata: {name: d, namespace: default, annotations: {kubectl.kubernetes.io/last-applied-configuration: "{}"}}, spec: {size: 1}}}
- {verb: delete, body: {apiVersion: example.com/v1, kind: DeleteOptions, orphanDependents: true}, dryRun: true, object: *a}
- {verb: delete, body: {apiVersion: meta.k8s.io/v1, kind: DeleteOptions, preconditions: {resourceVersion: "0"}, propagationPolicy: Sideways}, object: *a}
- {verb: delete, body: *a, object: *a}
- {verb: delete, body: {gracePeriodSeconds: 30, ignoreStoreReadErrorWithClusterBreakingPotential: true}, object: *a}
- {verb: delete, body: {gracePeriodSeconds: 30}, object: *a}
