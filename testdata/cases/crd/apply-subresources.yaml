about: Server-side apply on status and scale and across versions; what scale refuses.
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
        scale: {specReplicasPath: .spec.replicas, statusReplicasPath: .status.replicas, labelSelectorPath: .status.selector}
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              x-kubernetes-validations:
              - {rule: '!has(self.replicas) || self.replicas != 7', message: not seven}
              properties:
                replicas: {type: integer, maximum: 10}
                tier: {type: string}
            status:
              type: object
              properties:
                replicas: {type: integer}
                selector: {type: string}
                phase:
                  type: string
                  enum: [Up, Down]
    - name: v2
      served: true
      storage: false
      subresources:
        status: {}
        scale: {specReplicasPath: .spec.replicas, statusReplicasPath: .status.replicas, labelSelectorPath: .status.selector}
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              x-kubernetes-validations:
              - {rule: '!has(self.replicas) || self.replicas != 7', message: not seven}
              properties:
                replicas: {type: integer, maximum: 10}
                tier: {type: string}
            status:
              type: object
              properties:
                replicas: {type: integer}
                selector: {type: string}
                phase:
                  type: string
                  enum: [Up, Down]
    - name: v3
      served: true
      storage: false
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              x-kubernetes-validations:
              - {rule: '!has(self.replicas) || self.replicas != 7', message: not seven}
              properties:
                replicas: {type: integer, maximum: 10}
                tier: {type: string}
            status:
              type: object
              properties:
                replicas: {type: integer}
                selector: {type: string}
                phase:
                  type: string
                  enum: [Up, Down]
steps:
- verb: apply
  subresource: status
  fieldManager: operator
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: web}
    status: {phase: Up}
- verb: apply
  fieldManager: ci
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: web}
    spec: {replicas: 2, tier: gold}
    status: {phase: Up}
- verb: apply
  subresource: status
  fieldManager: operator
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: web}
    spec: {tier: tin}
    status: {phase: Up, replicas: 2, selector: app=web}
- verb: apply
  subresource: status
  fieldManager: other
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: web}
    status: {phase: Down}
- verb: apply
  subresource: status
  fieldManager: operator
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: web}
    status: {phase: Sideways}
- verb: get
  subresource: scale
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: web}
- verb: apply
  body:
    apiVersion: autoscaling/v1
    kind: Scale
    metadata: {name: web}
    spec: {replicas: 3}
  subresource: scale
  fieldManager: autoscaler
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: web}
- verb: apply
  body:
    apiVersion: autoscaling/v1
    kind: Scale
    metadata: {name: web}
    spec: {replicas: 3}
  force: true
  subresource: scale
  fieldManager: autoscaler
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: web}
- verb: apply
  force: true
  subresource: status
  fieldManager: other
  object:
    apiVersion: platform.example.com/v2
    kind: App
    metadata: {name: web}
    status: {phase: Down}
- verb: apply
  body:
    apiVersion: autoscaling/v1
    kind: Scale
    metadata: {name: web}
    spec: {replicas: 8}
  force: true
  subresource: scale
  fieldManager: autoscaler
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: web}
- verb: apply
  fieldManager: ci
  object:
    apiVersion: platform.example.com/v2
    kind: App
    metadata: {name: web}
    spec: {replicas: 2, tier: gold}
- verb: apply
  fieldManager: ci
  object:
    apiVersion: platform.example.com/v2
    kind: App
    metadata: {name: web}
    spec: {tier: gold}
- verb: apply
  fieldManager: ci
  object:
    apiVersion: platform.example.com/v3
    kind: App
    metadata: {name: web}
    status: {phase: Up}
- verb: apply
  subresource: status
  object:
    apiVersion: platform.example.com/v3
    kind: App
    metadata: {name: web}
    status: {phase: Up}
- verb: get
  subresource: scale
  object:
    apiVersion: platform.example.com/v3
    kind: App
    metadata: {name: web}
- verb: update
  body:
    apiVersion: autoscaling/v1
    kind: Scale
    metadata: {name: web}
    spec: {replicas: -1}
  subresource: scale
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: web}
- verb: update
  body:
    apiVersion: autoscaling/v1
    kind: Scale
    metadata: {name: web}
    spec: {replicas: 7}
  subresource: scale
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: web}
- verb: update
  body:
    apiVersion: autoscaling/v1
    kind: Scale
    metadata: {name: web}
    spec: {replicas: 11}
  subresource: scale
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: web}
- verb: update
  body:
    apiVersion: autoscaling/v1
    kind: Scale
    metadata: {name: web}
    spec: {replicas: 2147483648}
  subresource: scale
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: web}
- verb: update
  body:
    apiVersion: autoscaling/v1
    kind: Scale
    metadata: {name: web}
    spec: {replicas: three}
  subresource: scale
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: web}
- verb: update
  body:
    apiVersion: autoscaling/v1
    kind: Scale
    metadata: {name: web}
    spec: {replicas: 4}
  subresource: scale
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: web}
- verb: update
  body:
    apiVersion: autoscaling/v1
    kind: Scale
    metadata: {name: other}
    spec: {replicas: 1}
  subresource: scale
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: web}
- verb: update
  body:
    apiVersion: autoscaling/v1
    kind: Scale
    metadata: {name: web, resourceVersion: '1'}
    spec: {replicas: 1}
  subresource: scale
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: web}
- verb: update
  subresource: scale
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: web}
    spec: {}
- verb: patch
  patchType: merge
  patch:
    spec: {replicas: 5, extra: 1}
  fieldValidation: Strict
  subresource: scale
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: web}
- verb: patch
  patchType: merge
  patch:
    spec: {replicas: 5}
  dryRun: true
  subresource: scale
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: web}
- verb: patch
  patchType: json
  patch:
  - {op: replace, path: /spec/replicas, value: 6}
  subresource: scale
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: web}
- verb: patch
  patchType: strategic
  patch:
    spec: {replicas: 1}
  subresource: scale
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: web}
- verb: patch
  patchType: merge
  patch:
    status: {replicas: -1}
  subresource: status
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: web}
- verb: patch
  patchType: merge
  patch:
    spec: {replicas: -1}
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: web}
- verb: delete
  subresource: status
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: web}
- verb: get
  subresource: absent
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: web}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: bare}
    spec: {}
- verb: get
  subresource: scale
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: bare}
- verb: patch
  patchType: merge
  patch:
    metadata:
      labels: {a: b}
  subresource: scale
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: bare}
- verb: patch
  patchType: merge
  patch:
    spec: {replicas: 1}
  subresource: scale
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: bare}
- verb: get
  subresource: scale
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: absent}
- verb: apply
  fieldManager: ''
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: web}
    spec: {}
- verb: apply
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: web
      managedFields:
      - {manager: a, operation: Apply}
- verb: patch
  patchType: merge
  patch:
    spec: {tier: a}
  force: true
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: web}
- verb: patch
  patchType: merge
  patch:
    metadata:
      managedFields:
      - {}
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: web}
- verb: apply
  fieldManager: ci
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: web}
    spec: {replicas: 9}
