---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: apps.platform.example.com
spec:
  group: platform.example.com
  names:
    kind: App
    listKind: AppList
    plural: apps
    singular: app
  scope: Namespaced
  versions:
  - name: v1
    additionalPrinterColumns:
    - jsonPath: .spec.tier
      name: Tier
      type: string
    - jsonPath: .spec.replicas
      name: Replicas
      type: integer
    schema:
      openAPIV3Schema:
        description: App is a service that the platform runs for a team.
        properties:
          apiVersion:
            type: string
          kind:
            type: string
          metadata:
            type: object
          spec:
            description: Spec is what the team asks for.
            properties:
              zone:
                type: string
                x-kubernetes-validations:
                - rule: self == oldSelf
              name:
                description: Name is the host name of the service.
                maxLength: 31
                pattern: ^[a-z][a-z0-9-]{2,30}$
                type: string
              ports:
                description: Ports are where the service listens.
                items:
                  properties:
                    name:
                      maxLength: 15
                      type: string
                    port:
                      maximum: 65535
                      minimum: 1
                      type: integer
                    protocol:
                      default: TCP
                      enum:
                      - TCP
                      - UDP
                      type: string
                  required:
                  - name
                  - port
                  type: object
                  x-kubernetes-validations:
                  - message: port 22 is reserved
                    rule: self.port != 22
                maxItems: 4
                type: array
                x-kubernetes-list-map-keys:
                - name
                x-kubernetes-list-type: map
              replicas:
                default: 3
                description: Replicas is how many copies run.
                maximum: 50
                minimum: 1
                type: integer
              tier:
                default: bronze
                description: Tier is the level of service.
                enum:
                - bronze
                - silver
                - gold
                type: string
            required:
            - name
            type: object
            x-kubernetes-validations:
            - message: gold needs at least 5 replicas
              rule: self.tier != 'gold' || self.replicas >= 5
            - fieldPath: .name
              message: name is immutable
              rule: self.name == oldSelf.name
          status:
            description: Status is what the platform reports.
            properties:
              replicas:
                description: Replicas is how many copies are ready.
                minimum: 0
                type: integer
            type: object
        required:
        - spec
        type: object
    served: true
    storage: true
    subresources:
      scale:
        specReplicasPath: .spec.replicas
        statusReplicasPath: .status.replicas
      status: {}
