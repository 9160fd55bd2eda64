about: A webhook that changes the object brings back the policies and webhooks that asked for it, once.
webhooks:
  watch: {}
  tier:
    patch:
    - {op: add, path: /spec/tier, value: gold}
  append:
    patch:
    - {op: add, path: /spec/tags/-, value: more}
  relabel:
    patch:
    - {op: replace, path: /metadata/labels/case, value: relabelled}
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
- apiVersion: admissionregistration.k8s.io/v1
  kind: MutatingAdmissionPolicy
  metadata: {name: again}
  spec:
    matchConstraints:
      resourceRules:
      - apiGroups: [platform.example.com]
        apiVersions: ['*']
        operations: [CREATE, UPDATE]
        resources: [apps]
    reinvocationPolicy: IfNeeded
    mutations:
    - patchType: ApplyConfiguration
      applyConfiguration: {expression: 'Object{spec: Object.spec{owner: object.spec.?owner.orValue('''') + ''['' + object.spec.?tier.orValue(''none'')
          + '']''}}'}
- apiVersion: admissionregistration.k8s.io/v1
  kind: MutatingAdmissionPolicyBinding
  metadata: {name: again}
  spec:
    policyName: again
    matchResources:
      objectSelector:
        matchLabels: {case: again}
- apiVersion: admissionregistration.k8s.io/v1
  kind: MutatingAdmissionPolicy
  metadata: {name: once}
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
      applyConfiguration: {expression: 'Object{spec: Object.spec{owner: object.spec.?owner.orValue('''') + ''['' + object.spec.?tier.orValue(''none'')
          + '']''}}'}
- apiVersion: admissionregistration.k8s.io/v1
  kind: MutatingAdmissionPolicyBinding
  metadata: {name: once}
  spec:
    policyName: once
    matchResources:
      objectSelector:
        matchLabels: {case: once}
- apiVersion: admissionregistration.k8s.io/v1
  kind: MutatingAdmissionPolicy
  metadata: {name: unchanged}
  spec:
    matchConstraints:
      resourceRules:
      - apiGroups: [platform.example.com]
        apiVersions: ['*']
        operations: [CREATE, UPDATE]
        resources: [apps]
    reinvocationPolicy: IfNeeded
    mutations:
    - patchType: ApplyConfiguration
      applyConfiguration: {expression: 'Object{spec: Object.spec{owner: object.spec.?owner.orValue('''') + ''['' + object.spec.?tier.orValue(''none'')
          + '']''}}'}
- apiVersion: admissionregistration.k8s.io/v1
  kind: MutatingAdmissionPolicyBinding
  metadata: {name: unchanged}
  spec:
    policyName: unchanged
    matchResources:
      objectSelector:
        matchLabels: {case: unchanged}
- apiVersion: admissionregistration.k8s.io/v1
  kind: MutatingWebhookConfiguration
  metadata: {name: mutating}
  webhooks:
  - name: watch.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {url: $WEBHOOKS/watch, caBundle: $CA_BUNDLE}
    rules:
    - apiGroups: [platform.example.com]
      apiVersions: ['*']
      operations: [CREATE, UPDATE]
      resources: [apps]
    objectSelector:
      matchExpressions:
      - key: case
        operator: In
        values: [again, once, unchanged, append]
    reinvocationPolicy: IfNeeded
  - name: tier.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {url: $WEBHOOKS/tier, caBundle: $CA_BUNDLE}
    rules:
    - apiGroups: [platform.example.com]
      apiVersions: ['*']
      operations: [CREATE, UPDATE]
      resources: [apps]
    objectSelector:
      matchExpressions:
      - key: case
        operator: In
        values: [again, once]
  - name: append.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {url: $WEBHOOKS/append, caBundle: $CA_BUNDLE}
    rules:
    - apiGroups: [platform.example.com]
      apiVersions: ['*']
      operations: [CREATE, UPDATE]
      resources: [apps]
    objectSelector:
      matchLabels: {case: append}
    reinvocationPolicy: IfNeeded
  - name: append-too.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {url: $WEBHOOKS/append, caBundle: $CA_BUNDLE}
    rules:
    - apiGroups: [platform.example.com]
      apiVersions: ['*']
      operations: [CREATE, UPDATE]
      resources: [apps]
    objectSelector:
      matchExpressions:
      - key: case
        operator: In
        values: [append]
    reinvocationPolicy: IfNeeded
  - name: relabel.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {url: $WEBHOOKS/relabel, caBundle: $CA_BUNDLE}
    rules:
    - apiGroups: [platform.example.com]
      apiVersions: ['*']
      operations: [CREATE, UPDATE]
      resources: [apps]
    objectSelector:
      matchLabels: {case: relabel}
  - name: relabelled.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {url: $WEBHOOKS/tier, caBundle: $CA_BUNDLE}
    rules:
    - apiGroups: [platform.example.com]
      apiVersions: ['*']
      operations: [CREATE, UPDATE]
      resources: [apps]
    objectSelector:
      matchLabels: {case: relabelled}
steps:
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: again
      labels: {case: again}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: once
      labels: {case: once}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: unchanged
      labels: {case: unchanged}
    spec: {}
- verb: patch
  patchType: merge
  patch:
    spec: {tier: tin, owner: null}
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: again}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: append
      labels: {case: append}
    spec:
      tags: []
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: relabel
      labels: {case: relabel}
    spec: {}
