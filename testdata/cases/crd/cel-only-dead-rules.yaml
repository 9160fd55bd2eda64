about: A schema whose only rules are never run does not say that rules were not checked.
setup:
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {name: pools.example.com}
  spec:
    group: example.com
    scope: Namespaced
    names: {kind: Pool, plural: pools}
    versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          required: [spec]
          properties:
            spec:
              type: object
              properties:
                config:
                  x-kubernetes-preserve-unknown-fields: true
                  properties:
                    size: {type: integer, x-kubernetes-validations: [{rule: self < 5}]}
steps:
- {verb: create, object: {apiVersion: example.com/v1, kind: Pool, metadata: {name: a}}}
- {verb: create, object: {apiVersion: example.com/v1, kind: Pool, metadata: {name: a}, spec: {config: {size: large}}}}
- {verb: create, object: {apiVersion: example.com/v1, kind: Pool, metadata: {name: a}, spec: {config: {size: 7}}}}
