about: Mutations that fail, under both failure policies; params, conditions, other versions and subresources.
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
    - name: v2
      served: true
      storage: false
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
- apiVersion: v1
  kind: ConfigMap
  metadata: {name: owner}
  data: {owner: ann}
- apiVersion: admissionregistration.k8s.io/v1
  kind: MutatingAdmissionPolicy
  metadata: {name: error}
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
      applyConfiguration: {expression: 'Object{spec: Object.spec{tier: object.spec.absent}}'}
- apiVersion: admissionregistration.k8s.io/v1
  kind: MutatingAdmissionPolicyBinding
  metadata: {name: error}
  spec:
    policyName: error
    matchResources:
      objectSelector:
        matchLabels: {case: error}
- apiVersion: admissionregistration.k8s.io/v1
  kind: MutatingAdmissionPolicy
  metadata: {name: unknown-field}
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
      applyConfiguration: {expression: 'Object{spec: Object.spec{absent: ''x''}}'}
- apiVersion: admissionregistration.k8s.io/v1
  kind: MutatingAdmissionPolicyBinding
  metadata: {name: unknown-field}
  spec:
    policyName: unknown-field
    matchResources:
      objectSelector:
        matchLabels: {case: unknown-field}
- apiVersion: admissionregistration.k8s.io/v1
  kind: MutatingAdmissionPolicy
  metadata: {name: wrong-type}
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
      applyConfiguration: {expression: 'Object{spec: Object.spec{replicas: ''x''}}'}
- apiVersion: admissionregistration.k8s.io/v1
  kind: MutatingAdmissionPolicyBinding
  metadata: {name: wrong-type}
  spec:
    policyName: wrong-type
    matchResources:
      objectSelector:
        matchLabels: {case: wrong-type}
- apiVersion: admissionregistration.k8s.io/v1
  kind: MutatingAdmissionPolicy
  metadata: {name: atomic}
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
      applyConfiguration: {expression: 'Object{spec: Object.spec{tags: [''x'']}}'}
- apiVersion: admissionregistration.k8s.io/v1
  kind: MutatingAdmissionPolicyBinding
  metadata: {name: atomic}
  spec:
    policyName: atomic
    matchResources:
      objectSelector:
        matchLabels: {case: atomic}
- apiVersion: admissionregistration.k8s.io/v1
  kind: MutatingAdmissionPolicy
  metadata: {name: missing-path}
  spec:
    matchConstraints:
      resourceRules:
      - apiGroups: [platform.example.com]
        apiVersions: ['*']
        operations: [CREATE, UPDATE]
        resources: [apps]
    reinvocationPolicy: Never
    mutations:
    - patchType: JSONPatch
      jsonPatch: {expression: '[JSONPatch{op: ''replace'', path: ''/spec/absent/deeper'', value: 1}]'}
- apiVersion: admissionregistration.k8s.io/v1
  kind: MutatingAdmissionPolicyBinding
  metadata: {name: missing-path}
  spec:
    policyName: missing-path
    matchResources:
      objectSelector:
        matchLabels: {case: missing-path}
- apiVersion: admissionregistration.k8s.io/v1
  kind: MutatingAdmissionPolicy
  metadata: {name: failed-test}
  spec:
    matchConstraints:
      resourceRules:
      - apiGroups: [platform.example.com]
        apiVersions: ['*']
        operations: [CREATE, UPDATE]
        resources: [apps]
    reinvocationPolicy: Never
    mutations:
    - patchType: JSONPatch
      jsonPatch: {expression: '[JSONPatch{op: ''test'', path: ''/spec/replicas'', value: 9}, JSONPatch{op: ''add'', path: ''/spec/tier'',
          value: ''gold''}]'}
- apiVersion: admissionregistration.k8s.io/v1
  kind: MutatingAdmissionPolicyBinding
  metadata: {name: failed-test}
  spec:
    policyName: failed-test
    matchResources:
      objectSelector:
        matchLabels: {case: failed-test}
- apiVersion: admissionregistration.k8s.io/v1
  kind: MutatingAdmissionPolicy
  metadata: {name: patch-unknown}
  spec:
    matchConstraints:
      resourceRules:
      - apiGroups: [platform.example.com]
        apiVersions: ['*']
        operations: [CREATE, UPDATE]
        resources: [apps]
    reinvocationPolicy: Never
    mutations:
    - patchType: JSONPatch
      jsonPatch: {expression: '[JSONPatch{op: ''add'', path: ''/spec/absent'', value: 1}]'}
- apiVersion: admissionregistration.k8s.io/v1
  kind: MutatingAdmissionPolicyBinding
  metadata: {name: patch-unknown}
  spec:
    policyName: patch-unknown
    matchResources:
      objectSelector:
        matchLabels: {case: patch-unknown}
- apiVersion: admissionregistration.k8s.io/v1
  kind: MutatingAdmissionPolicy
  metadata: {name: patch-wrong-type}
  spec:
    matchConstraints:
      resourceRules:
      - apiGroups: [platform.example.com]
        apiVersions: ['*']
        operations: [CREATE, UPDATE]
        resources: [apps]
    reinvocationPolicy: Never
    mutations:
    - patchType: JSONPatch
      jsonPatch: {expression: '[JSONPatch{op: ''add'', path: ''/spec/replicas'', value: ''x''}]'}
- apiVersion: admissionregistration.k8s.io/v1
  kind: MutatingAdmissionPolicyBinding
  metadata: {name: patch-wrong-type}
  spec:
    policyName: patch-wrong-type
    matchResources:
      objectSelector:
        matchLabels: {case: patch-wrong-type}
- apiVersion: admissionregistration.k8s.io/v1
  kind: MutatingAdmissionPolicy
  metadata: {name: remove-default}
  spec:
    matchConstraints:
      resourceRules:
      - apiGroups: [platform.example.com]
        apiVersions: ['*']
        operations: [CREATE, UPDATE]
        resources: [apps]
    reinvocationPolicy: Never
    mutations:
    - patchType: JSONPatch
      jsonPatch: {expression: '[JSONPatch{op: ''remove'', path: ''/spec/replicas''}]'}
- apiVersion: admissionregistration.k8s.io/v1
  kind: MutatingAdmissionPolicyBinding
  metadata: {name: remove-default}
  spec:
    policyName: remove-default
    matchResources:
      objectSelector:
        matchLabels: {case: remove-default}
- apiVersion: admissionregistration.k8s.io/v1
  kind: MutatingAdmissionPolicy
  metadata: {name: escape}
  spec:
    matchConstraints:
      resourceRules:
      - apiGroups: [platform.example.com]
        apiVersions: ['*']
        operations: [CREATE, UPDATE]
        resources: [apps]
    reinvocationPolicy: Never
    mutations:
    - patchType: JSONPatch
      jsonPatch: {expression: '[JSONPatch{op: ''add'', path: ''/metadata/labels/'' + jsonpatch.escapeKey(''example.com/a''), value:
          ''b''}]'}
- apiVersion: admissionregistration.k8s.io/v1
  kind: MutatingAdmissionPolicyBinding
  metadata: {name: escape}
  spec:
    policyName: escape
    matchResources:
      objectSelector:
        matchLabels: {case: escape}
- apiVersion: admissionregistration.k8s.io/v1
  kind: MutatingAdmissionPolicy
  metadata: {name: rename}
  spec:
    matchConstraints:
      resourceRules:
      - apiGroups: [platform.example.com]
        apiVersions: ['*']
        operations: [CREATE, UPDATE]
        resources: [apps]
    reinvocationPolicy: Never
    mutations:
    - patchType: JSONPatch
      jsonPatch: {expression: '[JSONPatch{op: ''replace'', path: ''/metadata/name'', value: ''renamed''}]'}
- apiVersion: admissionregistration.k8s.io/v1
  kind: MutatingAdmissionPolicyBinding
  metadata: {name: rename}
  spec:
    policyName: rename
    matchResources:
      objectSelector:
        matchLabels: {case: rename}
- apiVersion: admissionregistration.k8s.io/v1
  kind: MutatingAdmissionPolicy
  metadata: {name: chain}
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
    - patchType: ApplyConfiguration
      applyConfiguration: {expression: 'Object{spec: Object.spec{owner: object.spec.tier + ''-team''}}'}
- apiVersion: admissionregistration.k8s.io/v1
  kind: MutatingAdmissionPolicyBinding
  metadata: {name: chain}
  spec:
    policyName: chain
    matchResources:
      objectSelector:
        matchLabels: {case: chain}
- apiVersion: admissionregistration.k8s.io/v1
  kind: MutatingAdmissionPolicy
  metadata: {name: error-ignore}
  spec:
    matchConstraints:
      resourceRules:
      - apiGroups: [platform.example.com]
        apiVersions: ['*']
        operations: [CREATE, UPDATE]
        resources: [apps]
    reinvocationPolicy: Never
    failurePolicy: Ignore
    mutations:
    - patchType: ApplyConfiguration
      applyConfiguration: {expression: 'Object{spec: Object.spec{tier: ''gold''}}'}
    - patchType: ApplyConfiguration
      applyConfiguration: {expression: 'Object{spec: Object.spec{tier: object.spec.absent}}'}
    - patchType: ApplyConfiguration
      applyConfiguration: {expression: 'Object{spec: Object.spec{owner: ''after''}}'}
- apiVersion: admissionregistration.k8s.io/v1
  kind: MutatingAdmissionPolicyBinding
  metadata: {name: error-ignore}
  spec:
    policyName: error-ignore
    matchResources:
      objectSelector:
        matchLabels: {case: error-ignore}
- apiVersion: admissionregistration.k8s.io/v1
  kind: MutatingAdmissionPolicy
  metadata: {name: missing-path-ignore}
  spec:
    matchConstraints:
      resourceRules:
      - apiGroups: [platform.example.com]
        apiVersions: ['*']
        operations: [CREATE, UPDATE]
        resources: [apps]
    reinvocationPolicy: Never
    failurePolicy: Ignore
    mutations:
    - patchType: JSONPatch
      jsonPatch: {expression: '[JSONPatch{op: ''replace'', path: ''/spec/absent/deeper'', value: 1}]'}
- apiVersion: admissionregistration.k8s.io/v1
  kind: MutatingAdmissionPolicyBinding
  metadata: {name: missing-path-ignore}
  spec:
    policyName: missing-path-ignore
    matchResources:
      objectSelector:
        matchLabels: {case: missing-path-ignore}
- apiVersion: admissionregistration.k8s.io/v1
  kind: MutatingAdmissionPolicy
  metadata: {name: params}
  spec:
    matchConstraints:
      resourceRules:
      - apiGroups: [platform.example.com]
        apiVersions: ['*']
        operations: [CREATE, UPDATE]
        resources: [apps]
    reinvocationPolicy: Never
    paramKind: {apiVersion: v1, kind: ConfigMap}
    variables:
    - {name: owner, expression: params.data.owner + '@' + namespaceObject.metadata.name}
    mutations:
    - patchType: ApplyConfiguration
      applyConfiguration: {expression: 'Object{spec: Object.spec{owner: variables.owner}}'}
- apiVersion: admissionregistration.k8s.io/v1
  kind: MutatingAdmissionPolicyBinding
  metadata: {name: params}
  spec:
    policyName: params
    matchResources:
      objectSelector:
        matchLabels: {case: params}
    paramRef: {name: owner, parameterNotFoundAction: Deny}
- apiVersion: admissionregistration.k8s.io/v1
  kind: MutatingAdmissionPolicy
  metadata: {name: params-deny}
  spec:
    matchConstraints:
      resourceRules:
      - apiGroups: [platform.example.com]
        apiVersions: ['*']
        operations: [CREATE, UPDATE]
        resources: [apps]
    reinvocationPolicy: Never
    paramKind: {apiVersion: v1, kind: ConfigMap}
    variables:
    - {name: owner, expression: params.data.owner + '@' + namespaceObject.metadata.name}
    mutations:
    - patchType: ApplyConfiguration
      applyConfiguration: {expression: 'Object{spec: Object.spec{owner: variables.owner}}'}
- apiVersion: admissionregistration.k8s.io/v1
  kind: MutatingAdmissionPolicyBinding
  metadata: {name: params-deny}
  spec:
    policyName: params-deny
    matchResources:
      objectSelector:
        matchLabels: {case: params-deny}
    paramRef: {name: absent, parameterNotFoundAction: Deny}
- apiVersion: admissionregistration.k8s.io/v1
  kind: MutatingAdmissionPolicy
  metadata: {name: params-allow}
  spec:
    matchConstraints:
      resourceRules:
      - apiGroups: [platform.example.com]
        apiVersions: ['*']
        operations: [CREATE, UPDATE]
        resources: [apps]
    reinvocationPolicy: Never
    paramKind: {apiVersion: v1, kind: ConfigMap}
    variables:
    - {name: owner, expression: params.data.owner + '@' + namespaceObject.metadata.name}
    mutations:
    - patchType: ApplyConfiguration
      applyConfiguration: {expression: 'Object{spec: Object.spec{owner: variables.owner}}'}
- apiVersion: admissionregistration.k8s.io/v1
  kind: MutatingAdmissionPolicyBinding
  metadata: {name: params-allow}
  spec:
    policyName: params-allow
    matchResources:
      objectSelector:
        matchLabels: {case: params-allow}
    paramRef: {name: absent, parameterNotFoundAction: Allow}
- apiVersion: admissionregistration.k8s.io/v1
  kind: MutatingAdmissionPolicy
  metadata: {name: condition-error}
  spec:
    matchConstraints:
      resourceRules:
      - apiGroups: [platform.example.com]
        apiVersions: ['*']
        operations: [CREATE, UPDATE]
        resources: [apps]
    reinvocationPolicy: Never
    matchConditions:
    - {name: absent, expression: object.spec.absent == 1}
    mutations:
    - patchType: ApplyConfiguration
      applyConfiguration: {expression: 'Object{spec: Object.spec{tier: ''gold''}}'}
- apiVersion: admissionregistration.k8s.io/v1
  kind: MutatingAdmissionPolicyBinding
  metadata: {name: condition-error}
  spec:
    policyName: condition-error
    matchResources:
      objectSelector:
        matchLabels: {case: condition-error}
- apiVersion: admissionregistration.k8s.io/v1
  kind: MutatingAdmissionPolicy
  metadata: {name: condition-false}
  spec:
    matchConstraints:
      resourceRules:
      - apiGroups: [platform.example.com]
        apiVersions: ['*']
        operations: [CREATE, UPDATE]
        resources: [apps]
    reinvocationPolicy: Never
    matchConditions:
    - {name: never, expression: 'false'}
    mutations:
    - patchType: ApplyConfiguration
      applyConfiguration: {expression: 'Object{spec: Object.spec{tier: ''gold''}}'}
- apiVersion: admissionregistration.k8s.io/v1
  kind: MutatingAdmissionPolicyBinding
  metadata: {name: condition-false}
  spec:
    policyName: condition-false
    matchResources:
      objectSelector:
        matchLabels: {case: condition-false}
- apiVersion: admissionregistration.k8s.io/v1
  kind: MutatingAdmissionPolicy
  metadata: {name: cost}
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
      applyConfiguration: {expression: 'Object{spec: Object.spec{tier: string(object.spec.tags.all(a, object.spec.tags.all(b, object.spec.tags.all(c,
          a + b != c))))}}'}
- apiVersion: admissionregistration.k8s.io/v1
  kind: MutatingAdmissionPolicyBinding
  metadata: {name: cost}
  spec:
    policyName: cost
    matchResources:
      objectSelector:
        matchLabels: {case: cost}
- apiVersion: admissionregistration.k8s.io/v1
  kind: MutatingAdmissionPolicy
  metadata: {name: version}
  spec:
    matchConstraints:
      resourceRules:
      - apiGroups: [platform.example.com]
        apiVersions: [v1]
        operations: [CREATE, UPDATE]
        resources: [apps]
    reinvocationPolicy: Never
    mutations:
    - patchType: ApplyConfiguration
      applyConfiguration: {expression: 'Object{spec: Object.spec{tier: object.apiVersion}}'}
- apiVersion: admissionregistration.k8s.io/v1
  kind: MutatingAdmissionPolicyBinding
  metadata: {name: version}
  spec:
    policyName: version
    matchResources:
      objectSelector:
        matchLabels: {case: version}
- apiVersion: admissionregistration.k8s.io/v1
  kind: MutatingAdmissionPolicy
  metadata: {name: status}
  spec:
    matchConstraints:
      resourceRules:
      - apiGroups: [platform.example.com]
        apiVersions: ['*']
        operations: [CREATE, UPDATE]
        resources: [apps/status]
    reinvocationPolicy: Never
    mutations:
    - patchType: ApplyConfiguration
      applyConfiguration: {expression: 'Object{spec: Object.spec{tier: ''lost''}, status: Object.status{phase: ''Kept''}}'}
- apiVersion: admissionregistration.k8s.io/v1
  kind: MutatingAdmissionPolicyBinding
  metadata: {name: status}
  spec:
    policyName: status
    matchResources:
      objectSelector:
        matchLabels: {case: status}
steps:
- verb: create
  object:
    apiVersion: v1
    kind: Namespace
    metadata: {name: pause-1}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: error
      labels: {case: error}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: unknown-field
      labels: {case: unknown-field}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: wrong-type
      labels: {case: wrong-type}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: atomic
      labels: {case: atomic}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: missing-path
      labels: {case: missing-path}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: failed-test
      labels: {case: failed-test}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: patch-unknown
      labels: {case: patch-unknown}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: patch-wrong-type
      labels: {case: patch-wrong-type}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: remove-default
      labels: {case: remove-default}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: escape
      labels: {case: escape}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: rename
      labels: {case: rename}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: chain
      labels: {case: chain}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: error-ignore
      labels: {case: error-ignore}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: missing-path-ignore
      labels: {case: missing-path-ignore}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: params
      labels: {case: params}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: params-deny
      labels: {case: params-deny}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: params-allow
      labels: {case: params-allow}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: condition-error
      labels: {case: condition-error}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: condition-false
      labels: {case: condition-false}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: status
      labels: {case: status}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: cost
      labels: {case: cost}
    spec:
      tags: [t0, t1, t2, t3, t4, t5, t6, t7, t8, t9, t10, t11, t12, t13, t14, t15, t16, t17, t18, t19, t20, t21, t22, t23, t24, t25,
        t26, t27, t28, t29, t30, t31, t32, t33, t34, t35, t36, t37, t38, t39, t40, t41, t42, t43, t44, t45, t46, t47, t48, t49, t50,
        t51, t52, t53, t54, t55, t56, t57, t58, t59]
- verb: create
  object:
    apiVersion: platform.example.com/v2
    kind: App
    metadata:
      name: version
      labels: {case: version}
    spec: {}
- verb: patch
  patchType: merge
  patch:
    status: {replicas: 1}
  subresource: status
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: status}
- verb: create
  object:
    apiVersion: admissionregistration.k8s.io/v1
    kind: MutatingAdmissionPolicy
    metadata: {name: on-delete}
    spec:
      matchConstraints:
        resourceRules:
        - apiGroups: [platform.example.com]
          apiVersions: ['*']
          operations: [DELETE]
          resources: [apps]
      reinvocationPolicy: Never
      mutations:
      - patchType: ApplyConfiguration
        applyConfiguration: {expression: 'Object{spec: Object.spec{tier: ''gold''}}'}
