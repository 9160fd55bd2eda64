apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: apps.example.com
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
            - rule: self.tier != 'gold' || self.replicas >= 5
              message: a gold app needs at least 5 replicas
            properties:
              name:
                type: string
                maxLength: 63
                x-kubernetes-validations:
                - {rule: self == oldSelf, message: name is immutable}
              replicas: {type: integer, default: 3}
              tier: {type: string, enum: [bronze, gold], default: bronze}
