about: The scale subresource when its fields are absent, mistyped, out of range or ruled, and when the object is not stored.
setup:
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {name: pools.example.com}
  spec:
    group: example.com
    scope: Cluster
    names: {kind: Pool, plural: pools}
    versions:
    - name: v1
      served: true
      storage: true
      subresources: {scale: {specReplicasPath: .spec.deep.size, statusReplicasPath: .status.size, labelSelectorPath: .spec.selector}}
      schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}
    - name: v2
      served: true
      storage: false
      subresources: {status: {}, scale: {specReplicasPath: .spec.undeclared, statusReplicasPath: .status.size}}
      schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object, properties: {deep: {type: object, properties: {size: {type: integer}}}}}}}}
    - name: v3
      served: true
      storage: false
      subresources: {status: {}, scale: {specReplicasPath: .spec.deep.size, statusReplicasPath: .status.size}}
      schema:
        openAPIV3Schema:
          type: object
          x-kubernetes-validations: [{rule: "!has(self.status) || self.status.size <= self.spec.deep.size", message: too many}]
          properties:
            spec: {type: object, properties: {deep: {type: object, properties: {size: {type: integer, maximum: 9, x-kubernetes-validations: [{rule: self >= oldSelf}]}}}}}
            status: {type: object, properties: {size: {type: integer}}}
steps:
- {verb: create, object: &a {apiVersion: example.com/v1, kind: Pool, metadata: {name: a}}}
- {verb: get, subresource: scale, object: *a}
- {verb: patch, patchType: merge, subresource: scale, patch: {metadata: {labels: {a: b}}}, object: *a}
- {verb: patch, patchType: json, subresource: scale, patch: [{op: replace, path: /spec/replicas, value: 2}], object: *a}
- {verb: patch, patchType: merge, subresource: scale, patch: {spec: {replicas: 0}}, object: *a}
- {verb: patch, patchType: strategic, subresource: scale, patch: {spec: {replicas: 3}}, object: *a}
- {verb: patch, patchType: merge, subresource: scale, patch: {spec: {replicas: 4294967296}}, object: *a}
- {verb: patch, patchType: merge, subresource: scale, fieldValidation: Strict, patch: {spec: {replcias: 4}}, object: *a}
- {verb: patch, patchType: merge, subresource: scale, fieldValidation: Warn, patch: {spec: {replicas: 4, extra: 1}, status: {replicas: 9}}, object: *a}
- {verb: patch, patchType: merge, patch: {spec: {deep: {size: two}, selector: 3}, status: {size: -1}}, object: *a}
- {verb: patch, patchType: merge, patch: {spec: {deep: 3}}, object: *a}
- {verb: patch, patchType: merge, patch: {spec: {deep: {size: 2147483648}}}, object: *a}
- {verb: patch, patchType: merge, patch: {spec: {selector: "not a (selector"}}, object: *a}
- {verb: get, subresource: scale, accept: "application/json;as=PartialObjectMetadata;g=meta.k8s.io;v=v1", object: *a}
- {verb: patch, patchType: merge, subresource: scale, patch: {spec: {replicas: 10}}, object: &a3 {apiVersion: example.com/v3, kind: Pool, metadata: {name: a}}}
- {verb: patch, patchType: merge, subresource: scale, patch: {spec: {replicas: 1}}, object: *a3}
- {verb: patch, patchType: merge, subresource: status, patch: {status: {size: 8}}, object: *a3}
- {verb: patch, patchType: merge, subresource: status, patch: {status: {size: -1}}, object: *a3}
- {verb: patch, patchType: merge, subresource: scale, dryRun: true, patch: {spec: {replicas: 5}}, object: *a3}
- {verb: patch, patchType: merge, subresource: scale, patch: {spec: {replicas: 5}}, object: {apiVersion: example.com/v2, kind: Pool, metadata: {name: a}}}
- {verb: update, subresource: scale, body: {apiVersion: autoscaling/v1, kind: Scale, metadata: {name: b}, spec: {replicas: 1}}, object: &b {apiVersion: example.com/v1, kind: Pool, metadata: {name: b}}}
- {verb: apply, subresource: scale, body: {apiVersion: autoscaling/v1, kind: Scale, metadata: {name: b}, spec: {replicas: 1}}, object: *b}
- {verb: update, subresource: scale, body: {apiVersion: autoscaling/v1, kind: Scale, metadata: {name: a, uid: another}, spec: {replicas: 1}}, object: *a}
- {verb: update, subresource: scale, body: {metadata: {name: a}, spec: {replicas: 6}}, object: *a}
- {verb: delete, subresource: scale, object: *a}
- {verb: create, subresource: a/scale, object: *a}
