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
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            required: [name]
            x-kubernetes-validations:
            - {rule: self.tier != 'gold' || self.replicas >= 5, message: gold needs at least 5 replicas}
            - {rule: self.name == oldSelf.name, message: name is immutable}
            properties:
              name: {type: string, maxLength: 31, pattern: '^[a-z]+$'}
              replicas: {type: integer, minimum: 1, maximum: 100, default: 3}
              tier: {type: string, enum: [bronze, gold], default: bronze}
              image:
                type: string
                x-kubernetes-validations:
                - {rule: "!self.endsWith(':latest')", message: pin the image}
              limits: {type: object, additionalProperties: {type: integer, minimum: 0}}
              extra: {type: object, x-kubernetes-preserve-unknown-fields: true}
