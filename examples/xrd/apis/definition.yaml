apiVersion: apiextensions.crossplane.io/v1
kind: CompositeResourceDefinition
metadata:
  name: xqueues.platform.example.com
spec:
  group: platform.example.com
  names: {kind: XQueue, plural: xqueues}
  claimNames: {kind: Queue, plural: queues}
  versions:
  - name: v1
    served: true
    referenceable: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            required: [region]
            properties:
              region:
                type: string
                enum: [eu, us]
                x-kubernetes-validations:
                - rule: self == oldSelf
                  message: a queue cannot move
              partitions:
                type: integer
                default: 3
                maximum: 64
                x-kubernetes-validations:
                - rule: self >= oldSelf
                  message: partitions cannot be removed
