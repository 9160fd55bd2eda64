about: Applies, subresources and lists through a conversion webhook, ConversionReview v1beta1, and a webhook that fails.
webhooks:
  convert:
    rename:
      v1: {level: tier}
      v2: {tier: level}
  broken:
    httpStatus: 500
    rename:
      v1: {}
      v2: {}
setup:
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {name: apps.platform.example.com}
  spec:
    group: platform.example.com
    scope: Namespaced
    names: {kind: App, plural: apps}
    conversion:
      strategy: Webhook
      webhook:
        conversionReviewVersions: [v1]
        clientConfig: {url: $WEBHOOKS/convert, caBundle: $CA_BUNDLE}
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
    - name: v2
      served: true
      storage: false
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
                level: {type: string}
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
  metadata: {name: olds.platform.example.com}
  spec:
    group: platform.example.com
    scope: Namespaced
    names: {kind: Old, plural: olds}
    conversion:
      strategy: Webhook
      webhook:
        conversionReviewVersions: [v1beta1]
        clientConfig: {url: $WEBHOOKS/convert, caBundle: $CA_BUNDLE}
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
    - name: v2
      served: true
      storage: false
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
                level: {type: string}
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
  metadata: {name: brokens.platform.example.com}
  spec:
    group: platform.example.com
    scope: Namespaced
    names: {kind: Broken, plural: brokens}
    conversion:
      strategy: Webhook
      webhook:
        conversionReviewVersions: [v1]
        clientConfig: {url: $WEBHOOKS/broken, caBundle: $CA_BUNDLE}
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
    - name: v2
      served: true
      storage: false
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
                level: {type: string}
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
  metadata: {name: untrusteds.platform.example.com}
  spec:
    group: platform.example.com
    scope: Namespaced
    names: {kind: Untrusted, plural: untrusteds}
    conversion:
      strategy: Webhook
      webhook:
        conversionReviewVersions: [v1]
        clientConfig: {url: $WEBHOOKS/convert, caBundle: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCk1JSUJqekNDQVRXZ0F3SUJBZ0lVVzZQRlVvOXpxT2pqcUFmWVkxMTNYSVRiTXBBd0NnWUlLb1pJemowRUF3SXcKSERFYU1CZ0dBMVVFQXd3UllXNXZkR2hsY2kxaGRYUm9iM0pwZEhrd0lCY05Nall4TWpJMU1ETTBNakF4V2hnUApNakV5TmpFeU1ERXdNelF5TURGYU1Cd3hHakFZQmdOVkJBTU1FV0Z1YjNSb1pYSXRZWFYwYUc5eWFYUjVNRmt3CkV3WUhLb1pJemowQ0FRWUlLb1pJemowREFRY0RRZ0FFakNOMSsrclQ5UFdNRmZaVHROcStXSjB1M2VBYTg5Z24KUXJ2VlpLMUtBdlJKb1Ivamp2YldEN2tXVlZocFd5Ly9lSGZnQ0QwME1xTThqckp0M1dCRUdhTlRNRkV3SFFZRApWUjBPQkJZRUZGY1dzSDdlMFplblB5MjAxbjJZN1JPV041UEZNQjhHQTFVZEl3UVlNQmFBRkZjV3NIN2UwWmVuClB5MjAxbjJZN1JPV041UEZNQThHQTFVZEV3RUIvd1FGTUFNQkFmOHdDZ1lJS29aSXpqMEVBd0lEU0FBd1JRSWcKY0g0QWluY0J3T3NxUFdXTENqbCtRMnduUUpyTGQ5Q0x5Z2Z5cU5JZ1hyZ0NJUUNEU2N3MURpWGNvSXdNb1NkUwpDN1RFamRpZTdWcTJQK3FRanpJb0RoYXpCdz09Ci0tLS0tRU5EIENFUlRJRklDQVRFLS0tLS0K}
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
    - name: v2
      served: true
      storage: false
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
                level: {type: string}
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
- verb: apply
  fieldManager: a
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: web}
    spec: {tier: gold}
- verb: apply
  fieldManager: b
  object:
    apiVersion: platform.example.com/v2
    kind: App
    metadata: {name: web}
    spec: {level: tin}
- verb: apply
  force: true
  fieldManager: b
  object:
    apiVersion: platform.example.com/v2
    kind: App
    metadata: {name: web}
    spec: {level: tin}
- verb: patch
  patchType: merge
  patch:
    status: {phase: Up}
  subresource: status
  object:
    apiVersion: platform.example.com/v2
    kind: App
    metadata: {name: web}
- verb: patch
  patchType: merge
  patch:
    spec: {replicas: 3}
  subresource: scale
  object:
    apiVersion: platform.example.com/v2
    kind: App
    metadata: {name: web}
- verb: get
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: web}
- verb: list
  object: {apiVersion: platform.example.com/v2, kind: App}
- verb: create
  object:
    apiVersion: platform.example.com/v2
    kind: Old
    metadata: {name: web}
    spec: {level: tin}
- verb: get
  object:
    apiVersion: platform.example.com/v1
    kind: Old
    metadata: {name: web}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: Broken
    metadata: {name: web}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v2
    kind: Broken
    metadata: {name: other}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v2
    kind: Untrusted
    metadata: {name: web}
    spec: {}
