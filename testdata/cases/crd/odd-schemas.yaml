about: Schemas that declare their own metadata, that are atomic or open at the root, or that embed resources, under server-side apply.
setup:
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {name: odds.example.com}
  spec:
    group: example.com
    scope: Cluster
    names: {kind: Odd, plural: odds}
    versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          required: [metadata, kind]
          properties:
            apiVersion: {type: string}
            kind: {type: string, enum: [Odd]}
            metadata:
              type: object
              properties: {name: {type: string, maxLength: 8}, generateName: {type: string, pattern: ^ok-}}
            spec:
              type: object
              properties:
                free: {type: object, additionalProperties: true}
                closed: {type: object, additionalProperties: false}
                bare: {type: object}
                any: {x-kubernetes-preserve-unknown-fields: true}
                anys: {type: array, items: {x-kubernetes-preserve-unknown-fields: true}}
                pairs: {type: array, x-kubernetes-list-type: set, items: {type: object, x-kubernetes-map-type: atomic, properties: {a: {type: integer}}}}
                ports:
                  type: array
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [port]
                  items: {type: object, required: [port], properties: {port: {x-kubernetes-int-or-string: true}, note: {type: string, nullable: true}}}
                inner:
                  type: object
                  x-kubernetes-embedded-resource: true
                  properties:
                    apiVersion: {type: string, default: v1}
                    kind: {type: string, default: Pod}
                    metadata:
                      type: object
                      default: {labels: {from: default}}
                      properties: {labels: {type: object, additionalProperties: {type: string, maxLength: 7}}}
                    data: {type: string}
                inners:
                  type: object
                  additionalProperties: {type: object, x-kubernetes-embedded-resource: true, x-kubernetes-preserve-unknown-fields: true}
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {name: wholes.example.com}
  spec:
    group: example.com
    scope: Cluster
    names: {kind: Whole, plural: wholes}
    versions:
    - name: v1
      served: true
      storage: true
      schema: {openAPIV3Schema: {type: object, x-kubernetes-map-type: atomic, properties: {a: {type: string}, b: {type: string}}}}
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {name: opens.example.com}
  spec:
    group: example.com
    scope: Cluster
    names: {kind: Open, plural: opens}
    versions:
    - name: v1
      served: true
      storage: true
      subresources: {status: {}}
      schema:
        openAPIV3Schema:
          type: object
          x-kubernetes-preserve-unknown-fields: true
          properties:
            tags: {type: array, x-kubernetes-list-type: set, items: {type: string}}
            status: {type: object, default: {phase: New}, required: [phase], properties: {phase: {type: string}}}
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {name: empties.example.com}
  spec:
    group: example.com
    scope: Cluster
    names: {kind: Empty, plural: empties}
    versions:
    - {name: v1, served: true, storage: true, subresources: {status: {}}, schema: {openAPIV3Schema: {type: object}}}
steps:
- {verb: apply, object: {apiVersion: example.com/v1, kind: Odd, metadata: {name: much-too-long}}}
- {verb: create, dryRun: true, object: {apiVersion: example.com/v1, kind: Odd, metadata: {name: a, generateName: no-}}}
- {verb: apply, object: {apiVersion: example.com/v1, kind: Odd, metadata: {name: a, labels: {a: b}, finalizers: [example.com/a]}, spec: {free: {a: {b: 1}, c: [1], d: null}, any: [1, {a: null}], anys: [null, 1, {}]}}}
- {verb: apply, fieldManager: other, object: {apiVersion: example.com/v1, kind: Odd, metadata: {name: a, finalizers: [example.com/b]}, spec: {free: {a: {e: 2}}}}}
- {verb: apply, object: {apiVersion: example.com/v1, kind: Odd, metadata: {name: b}, spec: {closed: {a: 1}}}}
- {verb: create, object: {apiVersion: example.com/v1, kind: Odd, metadata: {name: c}, spec: {closed: {a: 1}}}}
- {verb: apply, object: {apiVersion: example.com/v1, kind: Odd, metadata: {name: d}, spec: {bare: {a: 1}}}}
- {verb: apply, object: {apiVersion: example.com/v1, kind: Odd, metadata: {name: e}, spec: {pairs: [{a: 1}, {a: 2}]}}}
- {verb: create, object: {apiVersion: example.com/v1, kind: Odd, metadata: {name: f}, spec: {pairs: [{a: 1}, {a: 2}]}}}
- {verb: apply, object: {apiVersion: example.com/v1, kind: Odd, metadata: {name: g}, spec: {ports: [{port: 80, note: null}, {port: "80"}]}}}
- {verb: apply, fieldManager: other, object: {apiVersion: example.com/v1, kind: Odd, metadata: {name: g}}, body: '{"apiVersion": "example.com/v1", "kind": "Odd", "metadata": {"name": "g"}, "spec": {"ports": [{"port": 80.0, "note": "x"}]}}'}
- {verb: apply, object: {apiVersion: example.com/v1, kind: Odd, metadata: {name: h}, spec: {inner: {data: x}}}}
- {verb: apply, fieldManager: other, object: {apiVersion: example.com/v1, kind: Odd, metadata: {name: h}, spec: {inner: {metadata: {labels: {more: much-too-long}}}}}}
- {verb: apply, fieldManager: other, object: {apiVersion: example.com/v1, kind: Odd, metadata: {name: h}, spec: {inner: {metadata: {finalizers: [a/b], creationTimestamp: null, labels: {more: x}}}}}}
- {verb: apply, object: {apiVersion: example.com/v1, kind: Odd, metadata: {name: i}, spec: {inners: {one: {apiVersion: v1, kind: Pod, metadata: {typo: x}}}}}}
- {verb: apply, object: {apiVersion: example.com/v1, kind: Odd, metadata: {name: j}, spec: {inners: {one: {apiVersion: v1, kind: Pod, metadata: {finalizers: [a/b]}, spec: {a: [1]}}}}}}
- {verb: apply, object: {apiVersion: example.com/v1, kind: Whole, metadata: {name: a}, a: x}}
- {verb: apply, fieldManager: other, object: {apiVersion: example.com/v1, kind: Whole, metadata: {name: a}, b: x}}
- {verb: create, object: {apiVersion: example.com/v1, kind: Whole, metadata: {name: b}, a: x}}
- {verb: apply, object: {apiVersion: example.com/v1, kind: Open, metadata: {name: a, finalizers: [example.com/a]}, tags: [a], spec: {list: [1]}, status: {phase: Mine}}}
- {verb: apply, fieldManager: other, object: {apiVersion: example.com/v1, kind: Open, metadata: {name: a, finalizers: [example.com/b]}, tags: [b]}}
- {verb: apply, object: {apiVersion: example.com/v1, kind: Open, metadata: {name: b, typo: x}}}
- {verb: patch, patchType: merge, subresource: status, patch: {status: null}, object: &open {apiVersion: example.com/v1, kind: Open, metadata: {name: a}}}
- {verb: patch, patchType: merge, subresource: status, patch: {status: {phase: null}}, object: *open}
- {verb: patch, patchType: merge, patch: {other: 1}, object: *open}
- {verb: apply, object: {apiVersion: example.com/v1, kind: Empty, metadata: {name: a}, spec: {a: 1}}}
- {verb: create, object: {apiVersion: example.com/v1, kind: Empty, metadata: {name: b}, spec: {a: 1}}}
- {verb: apply, subresource: status, object: {apiVersion: example.com/v1, kind: Empty, metadata: {name: b}, status: {a: 1}}}
- {verb: update, subresource: status, object: {apiVersion: example.com/v1, kind: Empty, metadata: {name: b}, status: {a: 1}}}
