about: An older release takes some defaults that the newest refuses, and only then compiles the rules. Each CRD is a dry run.
steps:
- verb: create
  dryRun: true
  object: {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: things.example.com},
    spec: {group: example.com, scope: Namespaced, names: {plural: things, kind: Thing}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema:
      {type: object, properties: {count: {type: integer, format: int32, maximum: 4294967295, default: 1}}}}}]}} # a bound beyond the format
- verb: create
  dryRun: true
  object: {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: things.example.com},
    spec: {group: example.com, scope: Namespaced, names: {plural: things, kind: Thing}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema:
      {type: object, properties: {spec: {type: object, x-kubernetes-validations: [{rule: self.absent > 1}], properties: {count: {type: integer, format: int32, maximum: 4294967295, default: 1}}}}}}}]}} # and a rule that does not compile
- verb: create
  dryRun: true
  object: {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: things.example.com},
    spec: {group: example.com, scope: Namespaced, names: {plural: things, kind: Thing}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema:
      {type: object, properties: {count: {type: integer, format: int32, maximum: 4294967295, default: 1, x-kubernetes-validations: [{rule: self > 1}]}}}}}]}} # and a rule that refuses the default
- verb: create
  dryRun: true
  object: {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: things.example.com},
    spec: {group: example.com, scope: Namespaced, names: {plural: things, kind: Thing}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema:
      {type: object, properties: {count: {type: integer, format: int32, minimum: 4294967295, default: 1}, a: {type: string, x-kubernetes-validations: [{rule: self.absent, message: " "}]}, b: {type: string, x-kubernetes-validations: [{rule: self.absent}]}}}}}]}} # and a default beyond the bound, which keeps the rules from being compiled
- verb: create
  dryRun: true
  object: {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: things.example.com},
    spec: {group: example.com, scope: Namespaced, names: {plural: things, kind: Thing}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema:
      {type: object, properties: {spec: {type: object, default: {sizes: [4294967296]}, properties: {sizes: {type: array, items: {type: integer, format: int32}}}}, a: {type: string, x-kubernetes-validations: [{rule: self > 1}]}}}}}]}} # a default beyond the format, inside another
- verb: create
  dryRun: true
  object: {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: things.example.com},
    spec: {group: example.com, scope: Namespaced, names: {plural: things, kind: Thing}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema:
      {type: object, properties: {ratio: {type: number, format: float, default: 1.0e+300}}}}}]}} # a float
- verb: create
  dryRun: true
  object: {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: things.example.com},
    spec: {group: example.com, scope: Namespaced, names: {plural: things, kind: Thing}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema:
      {type: object, properties: {list: {type: array, x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [count], items: {type: object, properties: {count: {type: integer, format: int32, maximum: 4294967295, default: 1}}}}}}}}]}} # a key of a list that has such a default
- verb: create
  dryRun: true
  object: {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: things.example.com},
    spec: {group: example.com, scope: Namespaced, names: {plural: things, kind: Thing}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema:
      {type: object, properties: {spec: {type: object, default: {other: 1}, properties: {count: {type: integer, format: int32, maximum: 4294967295, default: 1}}}}}}}]}} # a default with an unknown field
- verb: create
  dryRun: true
  object: {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: things.example.com},
    spec: {group: example.com, scope: Namespaced, names: {plural: things, kind: Thing}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema:
      {type: object, properties: {spec: {type: object, default: {a: x, l: [1]}, x-kubernetes-validations: [{rule: "self.a != 'x'", fieldPath: .l}, {rule: self != oldSelf}], properties: {a: {type: string}, l: {type: array, maxItems: 3, items: {type: integer, x-kubernetes-validations: [{rule: self > 1}]}}}}}}}}]}} # rules that refuse a default
- verb: create
  dryRun: true
  object: {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: things.example.com},
    spec: {group: example.com, scope: Namespaced, names: {plural: things, kind: Thing}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema:
      {type: object, properties: {timed: {type: object, default: {wait: 2h}, properties: {wait: {type: string, format: duration}}, x-kubernetes-validations: [{rule: "!oldSelf.hasValue() || oldSelf.value() == self", optionalOldSelf: true}]}}}}}]}} # an optional oldSelf that is plain JSON fails
- verb: create
  dryRun: true
  object: {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: things.example.com},
    spec: {group: example.com, scope: Namespaced, names: {plural: things, kind: Thing}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema:
      {type: object, properties: {wait: {type: object, default: {x-y: 1}, properties: {x-y: {type: integer}}, x-kubernetes-validations: [{rule: "!oldSelf.hasValue() || oldSelf.value().x__dash__y == 1", optionalOldSelf: true}]}}}}}]}} # or fails with an error
- verb: create
  dryRun: true
  object: {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: things.example.com},
    spec: {group: example.com, scope: Namespaced, names: {plural: things, kind: Thing}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema:
      {type: object, properties: {wait: {type: object, default: {d: 1h}, properties: {d: {type: string, format: duration}}, x-kubernetes-validations: [{rule: "!oldSelf.hasValue() || oldSelf.value().d <= self.d", optionalOldSelf: true}]}}}}}]}} # or fails with another
- verb: create
  dryRun: true
  object: {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: things.example.com},
    spec: {group: example.com, scope: Namespaced, names: {plural: things, kind: Thing}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema:
      {type: object, properties: {timed: {type: object, default: {wait: 2h}, properties: {wait: {type: string, format: duration}}, x-kubernetes-validations: [{rule: "!oldSelf.hasValue() || oldSelf.value() != self", optionalOldSelf: true}]}}}}}]}} # or holds where today it fails
- verb: create
  dryRun: true
  object: {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: things.example.com},
    spec: {group: example.com, scope: Namespaced, names: {plural: things, kind: Thing}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema:
      {type: object, properties: {timed: {type: object, default: {wait: 2h}, properties: {wait: {type: string, format: duration}}, x-kubernetes-validations: [{rule: "!oldSelf.hasValue() || oldSelf.value() != self", optionalOldSelf: true}]}, b: {type: string, x-kubernetes-validations: [{rule: self.absent}]}}}}}]}} # and then the rules are compiled
- verb: create
  dryRun: true
  object: {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: things.example.com},
    spec: {group: example.com, scope: Namespaced, names: {plural: things, kind: Thing}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema:
      {type: object, properties: {a: {type: string, default: x, x-kubernetes-validations: [{rule: oldSelf.hasValue(), optionalOldSelf: true}]}}}}}]}} # a default that fails only as a create
- verb: create
  dryRun: true
  object: {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: things.example.com},
    spec: {group: example.com, scope: Namespaced, names: {plural: things, kind: Thing}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema:
      {type: object, properties: {list: {type: array, maxItems: 5, x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [name], default: [{name: a, v: 1}, {name: a, v: 2}], items: {type: object, required: [name], properties: {name: {type: string, maxLength: 5}, v: {type: integer, x-kubernetes-validations: [{rule: self == oldSelf}]}}}}}}}}]}} # items with the same keys
- verb: create
  dryRun: true
  object: {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: things.example.com},
    spec: {group: example.com, scope: Namespaced, names: {plural: things, kind: Thing}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema:
      {type: object, x-kubernetes-validations: [{rule: "self.list.all(a, self.metadata.name.contains(a))"}], properties: {list: {type: array, maxItems: 1000, items: {type: string, maxLength: 100}}}}}}]}} # a name with no bound costs more
- verb: create
  dryRun: true
  object: {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: things.example.com},
    spec: {group: example.com, scope: Namespaced, names: {plural: things, kind: Thing}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema:
      {type: object, x-kubernetes-validations: [{rule: "self.list.all(a, self.metadata.name.contains(a))"}], properties: {list: {type: array, maxItems: 1000, items: {type: string, maxLength: 100}}, b: {type: string, x-kubernetes-validations: [{rule: self.absent}]}}}}}]}} # beside another mistake
- verb: create
  dryRun: true
  object: {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: things.example.com},
    spec: {group: example.com, scope: Namespaced, names: {plural: things, kind: Thing}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema:
      {type: object, x-kubernetes-validations: [{rule: "self.list.all(a, self.metadata.name.contains(a))"}], properties: {list: {type: array, maxItems: 1000, items: {type: string, maxLength: 100}}, count: {type: integer, format: int32, maximum: 4294967295, default: 1}}}}}]}} # beside such a default
- verb: create
  dryRun: true
  object: {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: things.example.com},
    spec: {group: example.com, scope: Namespaced, names: {plural: things, kind: Thing}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema:
      {type: object, x-kubernetes-validations: [{rule: "self.metadata.name != 'a'", fieldPath: .metadata.name}], properties: {a: {type: string}}}}}]}} # a path to metadata that is not declared
