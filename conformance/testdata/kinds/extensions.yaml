valid:
  apiVersion: admissionregistration.k8s.io/v1
  kind: MutatingWebhookConfiguration
  metadata: {name: sample}
  webhooks:
  - name: a.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig:
      service: {namespace: system, name: webhook}
    rules:
    - apiGroups: [example.com]
      apiVersions: [v1]
      operations: [CREATE]
      resources: [things]
invalid:
  webhooks:
  - name: a.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig:
      service: {namespace: system, name: webhook}
    rules:
    - apiGroups: [example.com]
      apiVersions: [v1]
      operations: [CREATE]
      resources: [things]
    timeoutSeconds: 31
update:
  webhooks:
  - name: a.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig:
      service: {namespace: system, name: webhook}
    rules:
    - apiGroups: [example.com]
      apiVersions: [v1]
      operations: [CREATE]
      resources: [things]
    failurePolicy: Ignore
---
valid:
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingWebhookConfiguration
  metadata: {name: sample}
  webhooks:
  - name: a.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig:
      service: {namespace: system, name: webhook}
    rules:
    - apiGroups: [example.com]
      apiVersions: [v1]
      operations: [CREATE]
      resources: [things]
invalid:
  webhooks:
  - name: a.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig:
      service: {namespace: system, name: webhook}
    rules:
    - apiGroups: [example.com]
      apiVersions: [v1]
      operations: [CREATE]
      resources: [things]
    timeoutSeconds: 31
update:
  webhooks:
  - name: a.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig:
      service: {namespace: system, name: webhook}
    rules:
    - apiGroups: [example.com]
      apiVersions: [v1]
      operations: [CREATE]
      resources: [things]
    failurePolicy: Ignore
---
valid:
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicy
  metadata: {name: sample}
  spec:
    matchConstraints:
      resourceRules:
      - apiGroups: [example.com]
        apiVersions: [v1]
        operations: [CREATE]
        resources: [things]
    validations:
    - {expression: 'true'}
invalid:
  spec:
    validations:
    - {expression: 1 +}
update:
  spec: {failurePolicy: Ignore}
---
valid:
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicyBinding
  metadata: {name: sample}
  spec:
    policyName: sample
    validationActions: [Deny]
invalid:
  spec:
    validationActions: [Deny, Warn]
update:
  spec:
    validationActions: [Audit]
---
valid:
  apiVersion: admissionregistration.k8s.io/v1
  kind: MutatingAdmissionPolicy
  metadata: {name: sample}
  spec:
    matchConstraints:
      resourceRules:
      - apiGroups: [example.com]
        apiVersions: [v1]
        operations: [CREATE]
        resources: [things]
    reinvocationPolicy: Never
    mutations:
    - patchType: ApplyConfiguration
      applyConfiguration: {expression: 'Object{}'}
invalid:
  spec:
    mutations:
    - {patchType: JSONPatch}
update:
  spec: {reinvocationPolicy: IfNeeded}
---
valid:
  apiVersion: admissionregistration.k8s.io/v1
  kind: MutatingAdmissionPolicyBinding
  metadata: {name: sample}
  spec: {policyName: sample}
invalid:
  spec:
    paramRef: {name: a}
update:
  spec:
    matchResources: {matchPolicy: Exact}
---
settles: true
valid:
  apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {name: widgets.platform.example.com}
  spec:
    group: platform.example.com
    scope: Namespaced
    names: {kind: Widget, plural: widgets}
    versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec: {type: object}
invalid:
  spec: {scope: Global}
update:
  spec:
    names:
      categories: [all]
---
valid:
  apiVersion: apiregistration.k8s.io/v1
  kind: APIService
  metadata: {name: v1.local.example.com}
  spec: {group: local.example.com, version: v1, groupPriorityMinimum: 100, versionPriority: 10}
invalid:
  spec: {versionPriority: 0}
update:
  spec: {versionPriority: 20}
---
dryRunOnly: A real server's flow control writes a condition to each stored one, at a time of its own.
valid:
  apiVersion: flowcontrol.apiserver.k8s.io/v1
  kind: FlowSchema
  metadata: {name: sample}
  spec:
    priorityLevelConfiguration: {name: catch-all}
invalid:
  spec: {matchingPrecedence: 1}
---
valid:
  apiVersion: flowcontrol.apiserver.k8s.io/v1
  kind: PriorityLevelConfiguration
  metadata: {name: sample}
  spec:
    type: Limited
    limited:
      limitResponse:
        type: Queue
        queuing: {}
invalid:
  spec:
    limited: {lendablePercent: 101}
update:
  spec:
    limited: {nominalConcurrencyShares: 5}
