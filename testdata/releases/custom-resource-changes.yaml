about: What changed for custom resources and their definitions without a gate, and CRDObservedGenerationTracking.
steps:
- verb: create
  object: {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: names.example.com},
    spec: {group: example.com, scope: Namespaced, names: {plural: names, kind: Name}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema:
      {type: object, properties: {hosts: {type: array, maxItems: 1000, items: {type: string, maxLength: 60}}},
       x-kubernetes-validations: [{rule: "!has(self.hosts) || self.hosts.all(h, self.metadata.name.contains(h))"}]}}}]}}
- verb: create
  object: {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: defaults.example.com},
    spec: {group: example.com, scope: Namespaced, names: {plural: defaults, kind: Default}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema:
      {type: object, properties: {size: {type: integer, format: int32, default: 3000000000}}}}}]}}
- verb: create
  object: &crd {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: numbers.example.com},
    spec: {group: example.com, scope: Namespaced, names: {plural: numbers, kind: Number}, versions: [{name: v1, served: true, storage: true, subresources: {status: {}}, schema: {openAPIV3Schema:
      {type: object, properties: {
        small: {type: integer, format: int32}, plain: {type: integer, minimum: 0.5}, single: {type: number, format: float}, odd: {type: integer, format: uint8},
        pairs: {type: array, x-kubernetes-list-type: set, items: {type: object, x-kubernetes-map-type: atomic}},
        word: {type: string, x-kubernetes-validations: [{rule: "self != 'bad'", message: is bad}, {rule: "self != 'twice'", reason: FieldValueDuplicate}]},
        port: {x-kubernetes-int-or-string: true, x-kubernetes-validations: [{rule: "self != 0", message: is zero}]},
        status: {type: object, properties: {ready: {type: boolean}}}}}}}]}}
- {verb: create, object: {apiVersion: example.com/v1, kind: Number, metadata: {name: large}, small: 3000000000, single: 1.0e+39}}
- {verb: create, object: {apiVersion: example.com/v1, kind: Number, metadata: {name: fraction}, small: 1.5, plain: text}}
- {verb: create, object: {apiVersion: example.com/v1, kind: Number, metadata: {name: bound}, plain: 0}}
- {verb: create, object: {apiVersion: example.com/v1, kind: Number, metadata: {name: rules}, word: bad, port: 0}}
- {verb: create, object: {apiVersion: example.com/v1, kind: Number, metadata: {name: duplicate}, word: twice}}
- {verb: create, object: {apiVersion: example.com/v1, kind: Number, metadata: {name: owned, ownerReferences: [{apiVersion: v1, kind: "", name: a, uid: b}]}, word: bad}}
- {verb: create, object: &kept {apiVersion: example.com/v1, kind: Number, metadata: {name: kept}, word: worse}}
- {verb: apply, subresource: status, fieldManager: controller, object: {apiVersion: example.com/v1, kind: Number, metadata: {name: kept, labels: {a: b}}, status: {ready: true}}}
- {verb: patch, object: *kept, patchType: merge, patch: "{"}
- {verb: patch, object: *kept, patchType: json, patch: "["}
- {verb: apply, object: *kept, fieldManager: applier, body: "a: ["}
- verb: patch
  object: *crd
  patchType: json
  patch: [{op: replace, path: /spec/versions/0/schema/openAPIV3Schema/properties/word/x-kubernetes-validations/0/rule, value: "self != 'worse'"}]
- {verb: patch, object: *kept, patchType: merge, patch: {small: 1}}
