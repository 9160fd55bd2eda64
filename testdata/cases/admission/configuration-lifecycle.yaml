about: The defaults of each configuration object, and configuration that is created, changed and deleted.
webhooks:
  deny:
    response: {allowed: false}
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
steps:
- verb: create
  object:
    apiVersion: admissionregistration.k8s.io/v1
    kind: MutatingWebhookConfiguration
    metadata: {name: mutating}
    webhooks:
    - name: service.example.com
      admissionReviewVersions: [v1]
      sideEffects: None
      clientConfig:
        service: {namespace: system, name: webhook}
      rules:
      - apiGroups: [platform.example.com]
        apiVersions: ['*']
        operations: [CREATE, UPDATE]
        resources: [unused]
- verb: create
  object:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingWebhookConfiguration
    metadata: {name: validating}
    webhooks:
    - name: service.example.com
      admissionReviewVersions: [v1]
      sideEffects: None
      clientConfig:
        service: {namespace: system, name: webhook}
      rules:
      - apiGroups: [platform.example.com]
        apiVersions: ['*']
        operations: [CREATE, UPDATE]
        resources: [unused]
- verb: create
  object:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicy
    metadata: {name: p}
    spec:
      matchConstraints:
        resourceRules:
        - apiGroups: [platform.example.com]
          apiVersions: ['*']
          operations: [CREATE, UPDATE]
          resources: [apps]
      validations:
      - {expression: 'false', message: refused}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: unbound}
    spec: {}
- verb: create
  object:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicyBinding
    metadata: {name: p}
    spec:
      policyName: p
      validationActions: [Deny]
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: bound}
    spec: {}
- verb: patch
  patchType: merge
  patch:
    spec:
      validationActions: [Warn]
  object:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicyBinding
    metadata: {name: p}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: warned}
    spec: {}
- verb: patch
  patchType: merge
  patch:
    spec:
      validations:
      - {expression: 'false', message: reworded}
  object:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicy
    metadata: {name: p}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: reworded}
    spec: {}
- verb: delete
  object:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicy
    metadata: {name: p}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: orphan-binding}
    spec: {}
- verb: create
  object:
    apiVersion: admissionregistration.k8s.io/v1
    kind: MutatingAdmissionPolicy
    metadata: {name: p}
    spec:
      matchConstraints:
        resourceRules:
        - apiGroups: [platform.example.com]
          apiVersions: ['*']
          operations: [CREATE, UPDATE]
          resources: [apps]
      reinvocationPolicy: Never
      mutations:
      - patchType: ApplyConfiguration
        applyConfiguration: {expression: 'Object{spec: Object.spec{tier: ''gold''}}'}
- verb: create
  object:
    apiVersion: admissionregistration.k8s.io/v1
    kind: MutatingAdmissionPolicyBinding
    metadata: {name: p}
    spec: {policyName: p}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: mutated}
    spec: {}
- verb: delete
  object:
    apiVersion: admissionregistration.k8s.io/v1
    kind: MutatingAdmissionPolicyBinding
    metadata: {name: p}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: left-alone}
    spec: {}
- verb: update
  object:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingWebhookConfiguration
    metadata: {name: validating}
    webhooks:
    - name: deny.example.com
      admissionReviewVersions: [v1]
      sideEffects: None
      clientConfig: {url: $WEBHOOKS/deny, caBundle: $CA_BUNDLE}
      rules:
      - apiGroups: [platform.example.com]
        apiVersions: ['*']
        operations: [CREATE, UPDATE]
        resources: [apps]
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: denied}
    spec: {}
- verb: delete
  object:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingWebhookConfiguration
    metadata: {name: validating}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: allowed}
    spec: {}
- verb: create
  object:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingWebhookConfiguration
    metadata: {name: guard}
    webhooks:
    - name: deny.example.com
      admissionReviewVersions: [v1]
      sideEffects: None
      clientConfig: {url: $WEBHOOKS/deny, caBundle: $CA_BUNDLE}
      rules:
      - apiGroups: [admissionregistration.k8s.io]
        apiVersions: ['*']
        operations: ['*']
        resources: ['*']
- verb: delete
  object:
    apiVersion: admissionregistration.k8s.io/v1
    kind: MutatingWebhookConfiguration
    metadata: {name: mutating}
