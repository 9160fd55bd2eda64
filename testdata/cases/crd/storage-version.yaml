about: storedVersions as the storage version moves, a version that is no longer served, and writes to the status of a CRD.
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
  metadata: {name: web}
  spec: {tier: gold}
steps:
- verb: update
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
        storage: false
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
- verb: get
  object:
    apiVersion: platform.example.com/v2
    kind: App
    metadata: {name: web}
- verb: patch
  patchType: merge
  patch:
    spec: {tier: gold}
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: web}
- verb: patch
  patchType: merge
  patch:
    spec: {tier: gold}
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: web}
- verb: update
  object:
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata: {name: apps.platform.example.com}
    spec:
      group: platform.example.com
      scope: Namespaced
      names: {kind: App, plural: apps}
      versions:
      - name: v2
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
- verb: patch
  patchType: merge
  patch:
    status:
      storedVersions: [v2]
  object:
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata: {name: apps.platform.example.com}
- verb: patch
  patchType: merge
  patch:
    status:
      storedVersions: [v1]
  subresource: status
  object:
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata: {name: apps.platform.example.com}
- verb: patch
  patchType: merge
  patch:
    status:
      storedVersions: []
  subresource: status
  object:
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata: {name: apps.platform.example.com}
- verb: update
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
        served: false
        storage: false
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
- verb: get
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: web}
- verb: patch
  patchType: merge
  patch:
    spec: {owner: ann}
  object:
    apiVersion: platform.example.com/v2
    kind: App
    metadata: {name: web}
- verb: patch
  patchType: merge
  patch:
    spec: {scope: Cluster}
    status:
      storedVersions: [v2]
  subresource: status
  object:
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata: {name: apps.platform.example.com}
- verb: update
  object:
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata: {name: apps.platform.example.com}
    spec:
      group: platform.example.com
      scope: Namespaced
      names: {kind: App, plural: apps}
      versions:
      - name: v2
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
- verb: patch
  patchType: merge
  patch:
    spec: {owner: bob}
  object:
    apiVersion: platform.example.com/v2
    kind: App
    metadata: {name: web}
- verb: patch
  patchType: merge
  patch:
    spec: {scope: Cluster}
  object:
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata: {name: apps.platform.example.com}
- verb: patch
  patchType: merge
  patch:
    spec:
      names: {kind: Other}
  object:
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata: {name: apps.platform.example.com}
- verb: patch
  patchType: merge
  patch:
    spec:
      names:
        shortNames: [ap]
        categories: [all]
  object:
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata: {name: apps.platform.example.com}
- verb: get
  subresource: status
  object:
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata: {name: apps.platform.example.com}
- verb: create
  dryRun: true
  object:
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata: {name: drys.platform.example.com}
    spec:
      group: platform.example.com
      scope: Namespaced
      names: {kind: Dry, plural: drys}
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
    kind: Dry
    metadata: {name: x}
    spec: {}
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
