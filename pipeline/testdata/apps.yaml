apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: apps.platform.example.com}
spec:
  group: platform.example.com
  scope: Namespaced
  names: {kind: App, plural: apps}
  versions:
  - name: v1
    served: true
    storage: true
    subresources:
      status: {}
      scale: {specReplicasPath: .spec.replicas, statusReplicasPath: .status.replicas}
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
              name: {type: string, maxLength: 31}
              replicas:
                type: integer
                default: 3
                maximum: 100
              tier: {type: string, enum: [bronze, gold], default: bronze}
              counter: {type: integer}
              notes: {type: object, additionalProperties: {type: string}}
          status:
            type: object
            properties:
              replicas: {type: integer}
