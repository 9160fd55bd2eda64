about: >
  ExcludeAdmissionWebhookVirtualResources, in whether a webhook sees an access review, and
  DRAResourceClaimGranularStatusAuthorization, in who may write a claim's allocation.
webhooks:
  deny: {response: {allowed: false, status: {message: seen}}}
setup:
- {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: claims}, rules: [{apiGroups: [resource.k8s.io], resources: [resourceclaims/status], verbs: [patch]}]}
- {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRoleBinding, metadata: {name: claims}, subjects: [{kind: User, name: ada}],
   roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: claims}}
- &claim {apiVersion: resource.k8s.io/v1, kind: ResourceClaim, metadata: {name: gpu}, spec: {}}
steps:
- {verb: patch, subresource: status, as: {user: ada}, object: *claim, patchType: merge, patch: {status: {allocation: {}}}}
- verb: create
  object:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingWebhookConfiguration
    metadata: {name: reviews}
    webhooks:
    - {name: deny.example.com, sideEffects: None, admissionReviewVersions: [v1], clientConfig: {url: $WEBHOOKS/deny, caBundle: $CA_BUNDLE},
       rules: [{operations: [CREATE], apiGroups: [authorization.k8s.io], apiVersions: [v1], resources: [subjectaccessreviews]}]}
- {verb: create, object: {apiVersion: authorization.k8s.io/v1, kind: SubjectAccessReview, spec: {user: ada, nonResourceAttributes: {verb: get, path: /secret}}}}
