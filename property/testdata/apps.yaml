apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: apps.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: App, plural: apps}
  versions:
  - name: v1
    served: true
    storage: true
    subresources: {status: {}}
    schema:
      openAPIV3Schema:
        type: object
        required: [spec]
        properties:
          spec:
            type: object
            required: [name]
            x-kubernetes-validations:
            - {rule: "!has(self.tier) || self.tier != 'gold' || self.replicas >= 5", message: gold needs at least 5 replicas}
            - {rule: self.name == oldSelf.name, message: name is immutable}
            - {rule: "!has(self.retired)", message: retired is no longer supported}
            properties:
              name: {type: string, maxLength: 31, pattern: '^[a-z]+$'}
              replicas: {type: integer, minimum: 1, maximum: 100, default: 3}
              tier:
                type: string
                enum: [bronze, gold]
                x-kubernetes-validations: [{rule: self == oldSelf}]
              timeout: {type: string, format: duration}
              enabled: {type: boolean, default: true}
              args: {type: array, maxItems: 8, items: {type: string}}
              env: {type: object, additionalProperties: {type: string}}
              public: {type: object, properties: {port: {type: integer, minimum: 1}}}
              private: {type: object, properties: {port: {type: integer, minimum: 1}}}
              retired: {type: string}
          status:
            type: object
            properties:
              since: {type: string, format: date-time}
              phase: {type: string}
