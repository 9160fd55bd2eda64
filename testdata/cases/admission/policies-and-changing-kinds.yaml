about: Policies whose params and objects are of kinds that appear, change and go, and params of built-in kinds in other versions.
setup:
- apiVersion: admissionregistration.k8s.io/v1
  kind: MutatingAdmissionPolicy
  metadata: {name: tag}
  spec:
    reinvocationPolicy: Never
    matchConstraints:
      resourceRules: [{apiGroups: [example.com], apiVersions: ["*"], operations: [CREATE], resources: [pools]}]
    mutations:
    - patchType: ApplyConfiguration
      applyConfiguration: {expression: "Object{spec: Object.spec{tags: ['added']}}"}
- {apiVersion: admissionregistration.k8s.io/v1, kind: MutatingAdmissionPolicyBinding, metadata: {name: tag}, spec: {policyName: tag}}
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {name: limits.example.com}
  spec:
    group: example.com
    scope: Cluster
    names: {kind: Limit, plural: limits}
    versions:
    - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {max: {type: integer}}}}}
    - {name: v2, served: true, storage: false, schema: {openAPIV3Schema: {type: object, properties: {max: {type: integer}, unit: {type: string, default: m}}}}}
- {apiVersion: example.com/v1, kind: Limit, metadata: {name: a}, max: 3}
- {apiVersion: v1, kind: Secret, metadata: {name: a, namespace: default}, stringData: {a: b}}
- {apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: a, namespace: default}, spec: {maxReplicas: 2, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: a}}}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicy
  metadata: {name: limit}
  spec:
    paramKind: {apiVersion: example.com/v2, kind: Limit}
    matchConstraints: &configmaps
      objectSelector: {matchLabels: {watch: "yes"}}
      resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [configmaps]}]
    validations:
    - {expression: "false", messageExpression: "[string(params.apiVersion), string(params.?unit.orValue('no unit')), string(has(params.metadata.managedFields))].join(' ')"}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicy
  metadata: {name: secret}
  spec:
    paramKind: {apiVersion: v1, kind: Secret}
    matchConstraints: *configmaps
    validations:
    - {expression: "false", messageExpression: "[string(params.?kind.orValue('no kind')), string(params.data.a), string(has(params.metadata.managedFields))].join(' ')"}
    - {expression: "false", messageExpression: "[string(has(dyn(namespaceObject.metadata).managedFields)), namespaceObject.status.phase, namespaceObject.spec.finalizers[0]].join(' ')"}
    - {expression: "false", messageExpression: "[string(has(object.metadata.managedFields)), string(has(object.metadata.uid)), string(request.dryRun), string(request.options.kind), string(object.?kind.orValue('no kind'))].join(' ')"}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicy
  metadata: {name: scaler}
  spec:
    paramKind: {apiVersion: autoscaling/v1, kind: HorizontalPodAutoscaler}
    matchConstraints: *configmaps
    validations:
    - {expression: "false", messageExpression: "'cpu ' + string(params.spec.targetCPUUtilizationPercentage)"}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicy
  metadata: {name: definition}
  spec:
    paramKind: {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition}
    matchConstraints: *configmaps
    validations:
    - {expression: "false", messageExpression: "'managed ' + string(has(params.metadata.managedFields))"}
    - {expression: "false", messageExpression: "'versioned ' + string([has(params.metadata.resourceVersion), has(namespaceObject.metadata.resourceVersion)].all(x, x))"}
- apiVersion: admissionregistration.k8s.io/v1
  kind: MutatingAdmissionPolicy
  metadata: {name: namespace}
  spec:
    matchConstraints: *configmaps
    reinvocationPolicy: Never
    mutations:
    - patchType: ApplyConfiguration
      applyConfiguration:
        expression: >-
          Object{data: {'managed': string(has(dyn(namespaceObject.metadata).managedFields)), 'kind': string(has(dyn(namespaceObject).kind)),
          'versioned': string(has(namespaceObject.metadata.resourceVersion))}}
- {apiVersion: admissionregistration.k8s.io/v1, kind: MutatingAdmissionPolicyBinding, metadata: {name: namespace}, spec: {policyName: namespace}}
- {apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicyBinding, metadata: {name: definition}, spec: {policyName: definition, validationActions: [Warn], paramRef: {name: limits.example.com, parameterNotFoundAction: Deny}}}
- {apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicyBinding, metadata: {name: limit}, spec: {policyName: limit, validationActions: [Warn], paramRef: &a {name: a, parameterNotFoundAction: Deny}}}
- {apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicyBinding, metadata: {name: secret}, spec: {policyName: secret, validationActions: [Warn], paramRef: *a}}
- {apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicyBinding, metadata: {name: scaler}, spec: {policyName: scaler, validationActions: [Warn], paramRef: *a}}
steps:
- verb: create
  object:
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata: {name: pools.example.com}
    spec:
      group: example.com
      scope: Cluster
      names: {kind: Pool, plural: pools}
      versions:
      - name: v1
        served: true
        storage: true
        schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object, properties: {tags: {type: array, items: {type: string}}}}}}}
- {verb: create, object: {apiVersion: v1, kind: Namespace, metadata: {name: pause-1}}}
- {verb: create, object: {apiVersion: v1, kind: Namespace, metadata: {name: pause-2}}}
- {verb: create, object: {apiVersion: example.com/v1, kind: Pool, metadata: {name: a}, spec: {tags: [mine]}}}
- verb: patch
  patchType: json
  patch: [{op: add, path: /spec/versions/0/schema/openAPIV3Schema/properties/spec/properties/tags/x-kubernetes-list-type, value: set}]
  object: {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: pools.example.com}}
- {verb: create, object: {apiVersion: v1, kind: Namespace, metadata: {name: pause-3}}}
- {verb: create, object: {apiVersion: v1, kind: Namespace, metadata: {name: pause-4}}}
- {verb: create, object: {apiVersion: example.com/v1, kind: Pool, metadata: {name: b}, spec: {tags: [mine]}}}
- {verb: create, object: {apiVersion: example.com/v1, kind: Pool, metadata: {name: c}, spec: {tags: [twice, twice]}}}
- {verb: create, object: {apiVersion: example.com/v1, kind: Pool, metadata: {name: d}, spec: {tags: wrong}}}
- {verb: create, object: {apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: default, labels: {watch: "yes"}}}}
- {verb: apply, dryRun: true, object: {apiVersion: v1, kind: ConfigMap, metadata: {name: b, namespace: default, labels: {watch: "yes"}}}}
- {verb: patch, patchType: merge, patch: {metadata: {finalizers: [example.com/a]}}, object: &limit {apiVersion: example.com/v2, kind: Limit, metadata: {name: a}}}
- {verb: delete, object: *limit}
- {verb: create, object: {apiVersion: v1, kind: Namespace, metadata: {name: pause-5}}}
- {verb: create, object: {apiVersion: v1, kind: ConfigMap, metadata: {name: c, namespace: default, labels: {watch: "yes"}}}}
- {verb: create, object: {apiVersion: v1, kind: ConfigMap, metadata: {name: d, namespace: absent, labels: {watch: "yes"}}}}
