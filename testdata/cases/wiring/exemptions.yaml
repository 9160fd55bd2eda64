about: A policy and a webhook that match everything. Reviews and policies escape both, and webhook configurations escape the webhook alone.
webhooks: {see: {response: {warnings: [seen by the webhook]}}}
setup:
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingWebhookConfiguration
  metadata: {name: all}
  webhooks:
  - name: all.example.com
    sideEffects: None
    admissionReviewVersions: [v1]
    clientConfig: {url: $WEBHOOKS/see, caBundle: $CA_BUNDLE}
    objectSelector: {matchLabels: {probe: "yes"}}
    rules: [{apiGroups: ["*"], apiVersions: ["*"], operations: ["*"], resources: ["*/*"]}]
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicy
  metadata: {name: all}
  spec:
    matchConstraints:
      resourceRules: [{apiGroups: [admissionregistration.k8s.io, authentication.k8s.io, authorization.k8s.io, ""], apiVersions: ["*"], operations: ["*"], resources: ["*/*"]}]
    validations: [{expression: "false", message: seen by the policy}]
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicyBinding
  metadata: {name: all}
  spec: {policyName: all, validationActions: [Warn]}
steps:
- {verb: create, object: {apiVersion: v1, kind: ConfigMap, metadata: {name: a, labels: {probe: "yes"}}}}
- verb: create
  object: &hooks {apiVersion: admissionregistration.k8s.io/v1, kind: MutatingWebhookConfiguration, metadata: {name: a, labels: {probe: "yes"}}}
- {verb: patch, patchType: merge, object: *hooks, patch: {metadata: {labels: {more: "yes"}}}}
- {verb: delete, object: *hooks}
- verb: create
  object:
    apiVersion: admissionregistration.k8s.io/v1
    kind: MutatingAdmissionPolicyBinding
    metadata: {name: a, labels: {probe: "yes"}}
    spec: {policyName: none}
- verb: patch
  patchType: merge
  subresource: status
  object: {apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicy, metadata: {name: all}}
  patch: {status: {observedGeneration: 1}}
- {verb: create, object: {apiVersion: authentication.k8s.io/v1, kind: TokenReview, metadata: {labels: {probe: "yes"}}, spec: {token: none}}}
