---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.22.0
  name: caches.store.example.com
spec:
  group: store.example.com
  names:
    kind: Cache
    listKind: CacheList
    plural: caches
    singular: cache
  scope: Namespaced
  versions:
  - name: v1
    schema:
      openAPIV3Schema:
        description: A Cache is a set of cache servers.
        properties:
          apiVersion:
            description: |-
              APIVersion defines the versioned schema of this representation of an object.
              Servers should convert recognized schemas to the latest internal value, and
              may reject unrecognized values.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#resources
            type: string
          kind:
            description: |-
              Kind is a string value representing the REST resource this object represents.
              Servers may infer this from the endpoint the client submits requests to.
              Cannot be updated.
              In CamelCase.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#types-kinds
            type: string
          metadata:
            type: object
          spec:
            description: CacheSpec is what a user asks for.
            properties:
              image:
                description: Image is what the servers run.
                type: string
              size:
                default: 1
                description: Size is the number of servers.
                format: int32
                minimum: 1
                type: integer
              topology:
                description: Topology is how the servers share the keys.
                enum:
                - Single
                - Sharded
                type: string
                x-kubernetes-validations:
                - message: topology is immutable
                  rule: self == oldSelf
            type: object
          status:
            description: CacheStatus is what the controller has seen.
            properties:
              observedGeneration:
                description: ObservedGeneration is the generation that the controller
                  last acted on.
                format: int64
                type: integer
              ready:
                description: Ready is the number of servers that are ready.
                format: int32
                type: integer
            type: object
        required:
        - spec
        type: object
    served: true
    storage: true
    subresources:
      status: {}
  - name: v2
    schema:
      openAPIV3Schema:
        description: A Cache is a set of cache servers.
        properties:
          apiVersion:
            description: |-
              APIVersion defines the versioned schema of this representation of an object.
              Servers should convert recognized schemas to the latest internal value, and
              may reject unrecognized values.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#resources
            type: string
          kind:
            description: |-
              Kind is a string value representing the REST resource this object represents.
              Servers may infer this from the endpoint the client submits requests to.
              Cannot be updated.
              In CamelCase.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#types-kinds
            type: string
          metadata:
            type: object
          spec:
            description: CacheSpec is what a user asks for.
            properties:
              image:
                description: Image is what the servers run.
                type: string
              replicas:
                default: 1
                description: Replicas is the number of servers.
                format: int32
                minimum: 1
                type: integer
              topology:
                description: Topology is how the servers share the keys.
                enum:
                - Single
                - Sharded
                type: string
                x-kubernetes-validations:
                - message: topology is immutable
                  rule: self == oldSelf
            type: object
          status:
            description: CacheStatus is what the controller has seen.
            properties:
              observedGeneration:
                description: ObservedGeneration is the generation that the controller
                  last acted on.
                format: int64
                type: integer
              ready:
                description: Ready is the number of servers that are ready.
                format: int32
                type: integer
            type: object
        required:
        - spec
        type: object
    served: true
    storage: false
    subresources:
      status: {}
