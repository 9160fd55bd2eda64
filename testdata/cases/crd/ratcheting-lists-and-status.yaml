about: Ratcheting follows the keys of a list or map but not the index of a plain list, in spec and in status.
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
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                keyed:
                  type: array
                  maxItems: 9
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [name]
                  items:
                    type: object
                    required: [name]
                    properties:
                      name: {type: string}
                      port: {type: integer}
                      note: {type: string}
                plain:
                  type: array
                  maxItems: 9
                  items:
                    type: object
                    required: [name]
                    properties:
                      name: {type: string}
                      port: {type: integer}
                      note: {type: string}
                words:
                  type: array
                  items: {type: string}
                byName:
                  type: object
                  additionalProperties: {type: integer}
                note: {type: string}
            status:
              type: object
              properties:
                keyed:
                  type: array
                  maxItems: 9
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [name]
                  items:
                    type: object
                    required: [name]
                    properties:
                      name: {type: string}
                      port: {type: integer}
                      note: {type: string}
                plain:
                  type: array
                  maxItems: 9
                  items:
                    type: object
                    required: [name]
                    properties:
                      name: {type: string}
                      port: {type: integer}
                      note: {type: string}
                words:
                  type: array
                  items: {type: string}
                byName:
                  type: object
                  additionalProperties: {type: integer}
                note: {type: string}
- apiVersion: platform.example.com/v1
  kind: App
  metadata: {name: web}
  spec:
    keyed:
    - {name: a, port: 200}
    - {name: b, port: 99}
    plain:
    - {name: a, port: 200}
    words: [x, x]
    byName: {a: -1}
steps:
- verb: patch
  patchType: merge
  patch:
    status:
      keyed:
      - {name: a, port: 200}
      - {name: b, port: 99}
      plain:
      - {name: a, port: 200}
      words: [x, x]
      byName: {a: -1}
  subresource: status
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
      - name: v1
        served: true
        storage: true
        subresources:
          status: {}
        schema:
          openAPIV3Schema:
            type: object
            properties:
              spec:
                type: object
                properties:
                  keyed:
                    type: array
                    maxItems: 9
                    x-kubernetes-list-type: map
                    x-kubernetes-list-map-keys: [name]
                    items:
                      type: object
                      required: [name]
                      x-kubernetes-validations:
                      - {rule: self.port != 99, message: not 99}
                      properties:
                        name: {type: string}
                        port: {type: integer, maximum: 100}
                        note: {type: string}
                  plain:
                    type: array
                    maxItems: 9
                    items:
                      type: object
                      required: [name]
                      x-kubernetes-validations:
                      - {rule: self.port != 99, message: not 99}
                      properties:
                        name: {type: string}
                        port: {type: integer, maximum: 100}
                        note: {type: string}
                  words:
                    type: array
                    x-kubernetes-list-type: set
                    items: {type: string}
                  byName:
                    type: object
                    additionalProperties: {type: integer, minimum: 0}
                  note: {type: string}
              status:
                type: object
                properties:
                  keyed:
                    type: array
                    maxItems: 9
                    x-kubernetes-list-type: map
                    x-kubernetes-list-map-keys: [name]
                    items:
                      type: object
                      required: [name]
                      x-kubernetes-validations:
                      - {rule: self.port != 99, message: not 99}
                      properties:
                        name: {type: string}
                        port: {type: integer, maximum: 100}
                        note: {type: string}
                  plain:
                    type: array
                    maxItems: 9
                    items:
                      type: object
                      required: [name]
                      x-kubernetes-validations:
                      - {rule: self.port != 99, message: not 99}
                      properties:
                        name: {type: string}
                        port: {type: integer, maximum: 100}
                        note: {type: string}
                  words:
                    type: array
                    x-kubernetes-list-type: set
                    items: {type: string}
                  byName:
                    type: object
                    additionalProperties: {type: integer, minimum: 0}
                  note: {type: string}
- verb: patch
  patchType: merge
  patch:
    spec: {note: edited}
  dryRun: true
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: web}
- verb: patch
  patchType: merge
  patch:
    spec:
      keyed:
      - {name: c, port: 1}
      - {name: b, port: 99}
      - {name: a, port: 200}
  dryRun: true
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: web}
- verb: patch
  patchType: merge
  patch:
    spec:
      keyed:
      - {name: a, port: 200, note: "n"}
  dryRun: true
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: web}
- verb: patch
  patchType: merge
  patch:
    spec:
      keyed:
      - {name: b, port: 99, note: "n"}
  dryRun: true
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: web}
- verb: patch
  patchType: merge
  patch:
    spec:
      keyed:
      - {name: a, port: 201}
  dryRun: true
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: web}
- verb: patch
  patchType: merge
  patch:
    spec:
      keyed:
      - {name: renamed, port: 200}
  dryRun: true
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: web}
- verb: patch
  patchType: merge
  patch:
    spec:
      plain:
      - {name: a, port: 200}
      - {name: b, port: 1}
  dryRun: true
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: web}
- verb: patch
  patchType: merge
  patch:
    spec:
      words: [x, x, z, z]
  dryRun: true
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: web}
- verb: patch
  patchType: merge
  patch:
    spec:
      byName: {b: 1}
  dryRun: true
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: web}
- verb: patch
  patchType: merge
  patch:
    spec:
      byName: {b: -1}
  dryRun: true
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: web}
- verb: patch
  patchType: merge
  patch:
    status: {note: edited}
  dryRun: true
  subresource: status
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: web}
- verb: patch
  patchType: merge
  patch:
    status:
      keyed:
      - {name: c, port: 1}
      - {name: b, port: 99}
      - {name: a, port: 200}
  dryRun: true
  subresource: status
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: web}
- verb: patch
  patchType: merge
  patch:
    status:
      keyed:
      - {name: a, port: 200, note: "n"}
  dryRun: true
  subresource: status
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: web}
- verb: patch
  patchType: merge
  patch:
    status:
      keyed:
      - {name: b, port: 99, note: "n"}
  dryRun: true
  subresource: status
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: web}
- verb: patch
  patchType: merge
  patch:
    status:
      keyed:
      - {name: a, port: 201}
  dryRun: true
  subresource: status
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: web}
- verb: patch
  patchType: merge
  patch:
    status:
      keyed:
      - {name: renamed, port: 200}
  dryRun: true
  subresource: status
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: web}
- verb: patch
  patchType: merge
  patch:
    status:
      plain:
      - {name: a, port: 200}
      - {name: b, port: 1}
  dryRun: true
  subresource: status
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: web}
- verb: patch
  patchType: merge
  patch:
    status:
      words: [x, x, z, z]
  dryRun: true
  subresource: status
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: web}
- verb: patch
  patchType: merge
  patch:
    status:
      byName: {b: 1}
  dryRun: true
  subresource: status
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: web}
- verb: patch
  patchType: merge
  patch:
    status:
      byName: {b: -1}
  dryRun: true
  subresource: status
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: web}
- verb: apply
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: web}
    spec: {note: applied}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: new}
    spec:
      keyed:
      - {name: a, port: 200}
      - {name: b, port: 99}
      plain:
      - {name: a, port: 200}
      words: [x, x]
      byName: {a: -1}
