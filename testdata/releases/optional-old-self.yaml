about: Before 1.37, an optional oldSelf is plain JSON, without what the schema says of its values.
setup:
- {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: locks.example.com},
  spec: {group: example.com, scope: Namespaced, names: {plural: locks, kind: Lock}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema:
    {type: object, properties: {
      plain: {type: object, properties: {a: {type: string}}, x-kubernetes-validations: &once [{rule: "!oldSelf.hasValue() || oldSelf.value() == self", optionalOldSelf: true}]},
      timed: {type: object, properties: {wait: {type: string, format: duration}}, x-kubernetes-validations: *once},
      wait: {type: string, format: duration, x-kubernetes-validations: *once},
      open: {type: object, x-kubernetes-preserve-unknown-fields: true, x-kubernetes-validations: *once},
      members: {type: array, maxItems: 4, x-kubernetes-list-type: set, items: {type: integer}, x-kubernetes-validations: *once},
      dashed: {type: object, properties: {x-y: {type: integer}}, x-kubernetes-validations: [{rule: "!oldSelf.hasValue() || oldSelf.?x__dash__y.hasValue()", optionalOldSelf: true}]}}}}}]}}
steps:
- {verb: create, object: &plain {apiVersion: example.com/v1, kind: Lock, metadata: {name: plain}, plain: {a: b}, wait: 1h}}
- {verb: patch, object: *plain, patchType: merge, patch: {wait: 60m}}
- {verb: patch, object: *plain, patchType: merge, patch: {plain: {a: c}}}
- {verb: create, object: &timed {apiVersion: example.com/v1, kind: Lock, metadata: {name: timed}, timed: {wait: 1h}}}
- {verb: patch, object: *timed, patchType: merge, patch: &label {metadata: {labels: {a: b}}}}
- {verb: create, object: &open {apiVersion: example.com/v1, kind: Lock, metadata: {name: open}, open: {a: 1}}}
- {verb: patch, object: *open, patchType: merge, patch: *label}
- {verb: create, object: &members {apiVersion: example.com/v1, kind: Lock, metadata: {name: members}, members: [1, 2]}}
- {verb: patch, object: *members, patchType: merge, patch: {members: [2, 1]}}
- {verb: create, object: &dashed {apiVersion: example.com/v1, kind: Lock, metadata: {name: dashed}, dashed: {x-y: 1}}}
- {verb: patch, object: *dashed, patchType: merge, patch: *label}
- verb: create
  object: {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: timers.example.com},
    spec: {group: example.com, scope: Namespaced, names: {plural: timers, kind: Timer}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema:
      {type: object, properties: {spec: {type: object, default: {timed: {wait: 1h}}, properties: {
        timed: {type: object, default: {wait: 2h}, properties: {wait: {type: string, format: duration}}, x-kubernetes-validations: *once}}}}}}}]}}
