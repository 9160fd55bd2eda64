about: The CEL libraries that only a policy has, and the newest of those that it shares with CRDs.
steps:
- verb: create
  dryRun: true
  object: {apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicy, metadata: {name: authorizer}, spec: {
    matchConstraints: {resourceRules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [configmaps]}]},
    validations: [{expression: "authorizer.path('/').check('get').allowed()"}]}}
- verb: create
  dryRun: true
  object: {apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicy, metadata: {name: selectors}, spec: {
    matchConstraints: {resourceRules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [configmaps]}]},
    validations: [{expression: "authorizer.requestResource.labelSelector('a=b').check('list').allowed()"}]}}
- verb: create
  dryRun: true
  object: {apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicy, metadata: {name: extended-lists}, spec: {
    matchConstraints: {resourceRules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [configmaps]}]},
    validations: [{expression: "[2, 1].sort() == [1, 2]"}]}}
- verb: create
  dryRun: true
  object: {apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicy, metadata: {name: includes}, spec: {
    matchConstraints: {resourceRules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [configmaps]}]},
    validations: [{expression: "[1].includes(1)"}]}}
