about: A deleted CRD waits for an object with a finalizer, and refuses creates meanwhile. Creating a Namespace lets a real server catch
  up.
setup:
- apiVersion: apiextensions.k8s.io/v1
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
- apiVersion: platform.example.com/v1
  kind: App
  metadata:
    name: held
    finalizers: [example.com/hold]
  spec: {}
- apiVersion: platform.example.com/v1
  kind: App
  metadata: {name: free}
  spec: {}
steps:
- verb: delete
  object:
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata: {name: apps.platform.example.com}
- verb: get
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: free}
- verb: get
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: held}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: new}
    spec: {}
- verb: apply
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: new}
    spec: {}
- verb: patch
  patchType: merge
  patch:
    spec: {tier: gold}
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: held}
- verb: patch
  patchType: merge
  patch:
    metadata:
      finalizers: [example.com/hold, example.com/more]
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: held}
- verb: patch
  patchType: merge
  patch:
    metadata: {finalizers: null}
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: held}
- verb: create
  object:
    apiVersion: v1
    kind: Namespace
    metadata: {name: pause-1}
- verb: create
  object:
    apiVersion: v1
    kind: Namespace
    metadata: {name: pause-2}
- verb: create
  object:
    apiVersion: v1
    kind: Namespace
    metadata: {name: pause-3}
- verb: get
  object:
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata: {name: apps.platform.example.com}
- verb: create
  object:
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
- verb: get
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: held}
