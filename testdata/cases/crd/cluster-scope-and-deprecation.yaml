about: Cluster-scoped resources, and the warnings of deprecated versions.
setup:
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {name: zones.platform.example.com}
  spec:
    group: platform.example.com
    scope: Cluster
    names: {kind: Zone, plural: zones}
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
              properties:
                replicas: {type: integer, default: 1}
                tier: {type: string}
                owner: {type: string}
                tags:
                  type: array
                  maxItems: 2000
                  items: {type: string, maxLength: 10}
            status:
              type: object
              properties:
                replicas: {type: integer}
                phase: {type: string}
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {name: apps.platform.example.com}
  spec:
    group: platform.example.com
    scope: Namespaced
    names: {kind: App, plural: apps}
    versions:
    - name: v1alpha1
      served: true
      storage: false
      deprecated: true
      deprecationWarning: move to v1 soon
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                replicas: {type: integer, default: 1}
                tier: {type: string}
                owner: {type: string}
                tags:
                  type: array
                  maxItems: 2000
                  items: {type: string, maxLength: 10}
            status:
              type: object
              properties:
                replicas: {type: integer}
                phase: {type: string}
    - name: v1beta1
      served: true
      storage: false
      deprecated: true
      subresources:
        status: {}
        scale: {specReplicasPath: .spec.replicas, statusReplicasPath: .status.replicas}
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                replicas: {type: integer, default: 1}
                tier: {type: string}
                owner: {type: string}
                tags:
                  type: array
                  maxItems: 2000
                  items: {type: string, maxLength: 10}
            status:
              type: object
              properties:
                replicas: {type: integer}
                phase: {type: string}
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                replicas: {type: integer, default: 1}
                tier: {type: string}
                owner: {type: string}
                tags:
                  type: array
                  maxItems: 2000
                  items: {type: string, maxLength: 10}
            status:
              type: object
              properties:
                replicas: {type: integer}
                phase: {type: string}
    - name: v2
      served: true
      storage: false
      deprecated: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                replicas: {type: integer, default: 1}
                tier: {type: string}
                owner: {type: string}
                tags:
                  type: array
                  maxItems: 2000
                  items: {type: string, maxLength: 10}
            status:
              type: object
              properties:
                replicas: {type: integer}
                phase: {type: string}
steps:
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: Zone
    metadata: {name: east}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: Zone
    metadata: {name: west, namespace: absent}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: Zone
    metadata: {name: east}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: Zone
    metadata: {name: Bad_Name}
    spec: {}
- verb: update
  object:
    apiVersion: platform.example.com/v1
    kind: Zone
    metadata: {name: east, namespace: default}
    spec: {tier: a}
- verb: patch
  patchType: merge
  patch:
    metadata: {namespace: default}
  object:
    apiVersion: platform.example.com/v1
    kind: Zone
    metadata: {name: east}
- verb: apply
  object:
    apiVersion: platform.example.com/v1
    kind: Zone
    metadata: {name: north}
    spec: {tier: a}
- verb: patch
  patchType: merge
  patch:
    status: {phase: Up}
  subresource: status
  object:
    apiVersion: platform.example.com/v1
    kind: Zone
    metadata: {name: east}
- verb: patch
  patchType: merge
  patch:
    spec: {replicas: 2}
  subresource: scale
  object:
    apiVersion: platform.example.com/v1
    kind: Zone
    metadata: {name: east}
- verb: apply
  body:
    apiVersion: autoscaling/v1
    kind: Scale
    metadata: {name: east}
    spec: {replicas: 3}
  force: true
  subresource: scale
  fieldManager: autoscaler
  object:
    apiVersion: platform.example.com/v1
    kind: Zone
    metadata: {name: east}
- verb: apply
  body:
    apiVersion: autoscaling/v1
    kind: Scale
    metadata: {name: east}
    spec: {replicas: 4}
  subresource: scale
  fieldManager: autoscaler
  object:
    apiVersion: platform.example.com/v1
    kind: Zone
    metadata: {name: east}
- verb: list
  fieldSelector: metadata.name=west
  object: {apiVersion: platform.example.com/v1, kind: Zone}
- verb: list
  fieldSelector: metadata.namespace=default
  object: {apiVersion: platform.example.com/v1, kind: Zone}
- verb: delete
  object:
    apiVersion: platform.example.com/v1
    kind: Zone
    metadata: {name: east}
- verb: delete
  object:
    apiVersion: platform.example.com/v1
    kind: Zone
    metadata: {name: east}
- verb: create
  object:
    apiVersion: platform.example.com/v1alpha1
    kind: App
    metadata: {name: a}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1beta1
    kind: App
    metadata: {name: b}
    spec: {typo: 1}
- verb: create
  object:
    apiVersion: platform.example.com/v2
    kind: App
    metadata: {name: c}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1beta1
    kind: App
    metadata: {name: d}
    spec: {replicas: x}
- verb: get
  object:
    apiVersion: platform.example.com/v1beta1
    kind: App
    metadata: {name: absent}
- verb: get
  subresource: scale
  object:
    apiVersion: platform.example.com/v1beta1
    kind: App
    metadata: {name: b}
- verb: list
  labelSelector: a=b
  object: {apiVersion: platform.example.com/v1alpha1, kind: App}
- verb: delete
  object:
    apiVersion: platform.example.com/v1alpha1
    kind: App
    metadata: {name: a}
- verb: get
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: b}
