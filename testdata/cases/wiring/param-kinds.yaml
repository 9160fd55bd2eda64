about: >-
  What a policy sees of its parameter's kind, and the kinds that the server's REST mapper knows but no informer can list.
  Each step's name selects one policy.
setup:
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {name: limits.example.com}
  spec:
    group: example.com
    scope: Cluster
    names: {plural: limits, kind: Limit}
    versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]
- {apiVersion: example.com/v1, kind: Limit, metadata: {name: p}}
- {apiVersion: v1, kind: ConfigMap, metadata: {name: p}}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicy
  metadata: {name: lower-case}
  spec:
    paramKind: {apiVersion: v1, kind: configmap}
    matchConstraints: {resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [secrets], resourceNames: [lower-case]}]}
    validations: [{expression: "false", messageExpression: "params == null ? 'none' : params.apiVersion + ' ' + params.kind"}]
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicyBinding
  metadata: {name: lower-case}
  spec: {policyName: lower-case, validationActions: [Deny], paramRef: {name: p, parameterNotFoundAction: Deny}}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicy
  metadata: {name: custom-lower-case}
  spec:
    paramKind: {apiVersion: example.com/v1, kind: limit}
    matchConstraints: {resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [secrets], resourceNames: [custom-lower-case]}]}
    validations: [{expression: "false", messageExpression: "params == null ? 'none' : params.apiVersion + ' ' + params.kind"}]
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicyBinding
  metadata: {name: custom-lower-case}
  spec: {policyName: custom-lower-case, validationActions: [Deny], paramRef: {name: p, parameterNotFoundAction: Deny}}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicy
  metadata: {name: upper-case}
  spec:
    paramKind: {apiVersion: v1, kind: CONFIGMAP}
    matchConstraints: {resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [secrets], resourceNames: [upper-case]}]}
    validations: [{expression: "false", messageExpression: "params == null ? 'none' : params.apiVersion + ' ' + params.kind"}]
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicyBinding
  metadata: {name: upper-case}
  spec: {policyName: upper-case, validationActions: [Deny], paramRef: {name: p, parameterNotFoundAction: Deny}}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicy
  metadata: {name: list}
  spec:
    paramKind: {apiVersion: v1, kind: ConfigMapList}
    matchConstraints: {resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [secrets], resourceNames: [list]}]}
    validations: [{expression: "false", messageExpression: "params == null ? 'none' : params.apiVersion + ' ' + params.kind"}]
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicyBinding
  metadata: {name: list}
  spec: {policyName: list, validationActions: [Deny], paramRef: {name: p, parameterNotFoundAction: Deny}}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicy
  metadata: {name: list-unreferenced}
  spec:
    paramKind: {apiVersion: v1, kind: ConfigMapList}
    matchConstraints: {resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [secrets], resourceNames: [list-unreferenced]}]}
    validations: [{expression: "false", messageExpression: "params == null ? 'none' : params.apiVersion + ' ' + params.kind"}]
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicyBinding
  metadata: {name: list-unreferenced}
  spec: {policyName: list-unreferenced, validationActions: [Deny]}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicy
  metadata: {name: never-stored}
  spec:
    paramKind: {apiVersion: authentication.k8s.io/v1, kind: TokenReview}
    matchConstraints: {resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [secrets], resourceNames: [never-stored]}]}
    validations: [{expression: "false", messageExpression: "params == null ? 'none' : params.apiVersion + ' ' + params.kind"}]
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicyBinding
  metadata: {name: never-stored}
  spec: {policyName: never-stored, validationActions: [Deny], paramRef: {name: p, parameterNotFoundAction: Deny}}
- apiVersion: admissionregistration.k8s.io/v1
  kind: MutatingAdmissionPolicy
  metadata: {name: mutated}
  spec:
    paramKind: {apiVersion: v1, kind: ConfigMap}
    reinvocationPolicy: Never
    matchConstraints: {resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [secrets], resourceNames: [mutated]}]}
    mutations: [{patchType: ApplyConfiguration, applyConfiguration: {expression: "Object{metadata: Object.metadata{labels: {'kind': string(params.?kind.orValue('none'))}}}"}}]
- apiVersion: admissionregistration.k8s.io/v1
  kind: MutatingAdmissionPolicyBinding
  metadata: {name: mutated}
  spec: {policyName: mutated, paramRef: {name: p, parameterNotFoundAction: Deny}}
- apiVersion: admissionregistration.k8s.io/v1
  kind: MutatingAdmissionPolicy
  metadata: {name: custom-mutated}
  spec:
    paramKind: {apiVersion: example.com/v1, kind: Limit}
    reinvocationPolicy: Never
    matchConstraints: {resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [secrets], resourceNames: [custom-mutated]}]}
    mutations: [{patchType: ApplyConfiguration, applyConfiguration: {expression: "Object{metadata: Object.metadata{labels: {'kind': string(params.?kind.orValue('none'))}}}"}}]
- apiVersion: admissionregistration.k8s.io/v1
  kind: MutatingAdmissionPolicyBinding
  metadata: {name: custom-mutated}
  spec: {policyName: custom-mutated, paramRef: {name: p, parameterNotFoundAction: Deny}}
steps:
- {verb: create, object: {apiVersion: v1, kind: Secret, metadata: {name: lower-case}}}
- {verb: create, object: {apiVersion: v1, kind: Secret, metadata: {name: custom-lower-case}}}
- {verb: create, object: {apiVersion: v1, kind: Secret, metadata: {name: upper-case}}}
- {verb: create, object: {apiVersion: v1, kind: Secret, metadata: {name: list}}}
- {verb: create, object: {apiVersion: v1, kind: Secret, metadata: {name: list-unreferenced}}}
- {verb: create, object: {apiVersion: v1, kind: Secret, metadata: {name: never-stored}}}
- {verb: create, object: {apiVersion: v1, kind: Secret, metadata: {name: mutated}}}
- {verb: create, object: {apiVersion: v1, kind: Secret, metadata: {name: custom-mutated}}}
