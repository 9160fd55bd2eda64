about: A definition whose names clash is served once it, or the other one, gives way.
setup:
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {name: apps.platform.example.com}
  spec:
    group: platform.example.com
    scope: Namespaced
    names:
      kind: App
      plural: apps
      shortNames: [ap]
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
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata: {name: appliances.platform.example.com}
    spec:
      group: platform.example.com
      scope: Namespaced
      names:
        kind: Appliance
        plural: appliances
        shortNames: [ap]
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
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: Appliance
    metadata: {name: a}
    spec: {}
- verb: patch
  patchType: merge
  patch:
    spec:
      names:
        shortNames: [apl]
  object:
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata: {name: appliances.platform.example.com}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: Appliance
    metadata: {name: a}
    spec: {}
- verb: patch
  patchType: merge
  patch:
    spec:
      names:
        shortNames: [ap]
  object:
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata: {name: appliances.platform.example.com}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: Appliance
    metadata: {name: b}
    spec: {}
- verb: create
  object:
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata: {name: others.platform.example.com}
    spec:
      group: platform.example.com
      scope: Namespaced
      names: {kind: Other, plural: others, listKind: AppList}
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
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: Other
    metadata: {name: a}
    spec: {}
- verb: delete
  object:
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata: {name: apps.platform.example.com}
- verb: create
  object:
    apiVersion: v1
    kind: Namespace
    metadata: {name: pause-1}
- verb: get
  object:
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata: {name: appliances.platform.example.com}
- verb: get
  object:
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata: {name: others.platform.example.com}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: Other
    metadata: {name: a}
    spec: {}
