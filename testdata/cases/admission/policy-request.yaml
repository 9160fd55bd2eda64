about: request, namespaceObject and oldObject; policies on DELETE and on subresources; excluded rules, names and matchPolicy.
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
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {name: zones.platform.example.com}
  spec:
    group: platform.example.com
    scope: Cluster
    names: {kind: Zone, plural: zones}
    versions:
    - name: v1
      served: true
      storage: true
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
  kind: Namespace
  metadata:
    name: prod
    labels: {env: prod}
    annotations: {team: web}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicy
  metadata: {name: request}
  spec:
    matchConstraints:
      resourceRules:
      - apiGroups: [platform.example.com]
        apiVersions: [v1]
        operations: ['*']
        resources: [apps, apps/status, zones]
    validations:
    - {expression: 'false', messageExpression: '[request.operation, request.kind.version, request.kind.kind, request.resource.resource,
        request.requestKind.version, request.?subResource.orValue(''-''), request.?name.orValue(''-''), request.?namespace.orValue(''-''),
        request.userInfo.username, request.userInfo.groups.join(''+''), string(request.dryRun), string(request.options.kind)].join(''
        '')'}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicyBinding
  metadata: {name: request}
  spec:
    policyName: request
    validationActions: [Warn]
    matchResources:
      objectSelector:
        matchLabels: {case: request}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicy
  metadata: {name: namespace}
  spec:
    matchConstraints:
      resourceRules:
      - apiGroups: [platform.example.com]
        apiVersions: ['*']
        operations: [CREATE, UPDATE]
        resources: [apps, zones]
    validations:
    - {expression: 'false', messageExpression: 'namespaceObject == null ? ''no namespace'' : [namespaceObject.metadata.name, namespaceObject.metadata.labels[''kubernetes.io/metadata.name''],
        namespaceObject.metadata.?annotations.team.orValue(''-''), namespaceObject.status.phase].join('' '')'}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicyBinding
  metadata: {name: namespace}
  spec:
    policyName: namespace
    validationActions: [Deny]
    matchResources:
      objectSelector:
        matchLabels: {case: namespace}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicy
  metadata: {name: protected}
  spec:
    matchConstraints:
      resourceRules:
      - apiGroups: [platform.example.com]
        apiVersions: ['*']
        operations: [DELETE]
        resources: [apps]
    validations:
    - {expression: object == null && oldObject.spec.tier != 'gold', message: gold stays, reason: Forbidden}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicyBinding
  metadata: {name: protected}
  spec:
    policyName: protected
    validationActions: [Deny]
    matchResources:
      objectSelector:
        matchLabels: {case: protected}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicy
  metadata: {name: status}
  spec:
    matchConstraints:
      resourceRules:
      - apiGroups: [platform.example.com]
        apiVersions: ['*']
        operations: [CREATE, UPDATE]
        resources: [apps/status]
    validations:
    - {expression: object.status.phase != 'Bad', messageExpression: '''tier is '' + object.spec.tier'}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicyBinding
  metadata: {name: status}
  spec:
    policyName: status
    validationActions: [Deny]
    matchResources:
      objectSelector:
        matchLabels: {case: status}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicy
  metadata: {name: scale}
  spec:
    matchConstraints:
      resourceRules:
      - apiGroups: [platform.example.com]
        apiVersions: ['*']
        operations: [CREATE, UPDATE]
        resources: [apps/scale]
        resourceNames: [scaled]
    validations:
    - {expression: object.spec.replicas <= 2 * oldObject.spec.replicas, messageExpression: object.kind + ' may only double'}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicyBinding
  metadata: {name: scale}
  spec:
    policyName: scale
    validationActions: [Deny]
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicy
  metadata: {name: exact}
  spec:
    matchConstraints:
      resourceRules:
      - apiGroups: [platform.example.com]
        apiVersions: [v1]
        operations: [CREATE, UPDATE]
        resources: [apps]
      matchPolicy: Exact
    validations:
    - {expression: 'false', messageExpression: string(object.apiVersion)}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicyBinding
  metadata: {name: exact}
  spec:
    policyName: exact
    validationActions: [Deny]
    matchResources:
      objectSelector:
        matchLabels: {case: exact}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicy
  metadata: {name: equivalent}
  spec:
    matchConstraints:
      resourceRules:
      - apiGroups: [platform.example.com]
        apiVersions: [v1]
        operations: [CREATE, UPDATE]
        resources: [apps]
    validations:
    - {expression: 'false', messageExpression: string(object.apiVersion)}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicyBinding
  metadata: {name: equivalent}
  spec:
    policyName: equivalent
    validationActions: [Deny]
    matchResources:
      objectSelector:
        matchLabels: {case: equivalent}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicy
  metadata: {name: excluded}
  spec:
    matchConstraints:
      resourceRules:
      - apiGroups: [platform.example.com]
        apiVersions: ['*']
        operations: [CREATE, UPDATE]
        resources: [apps]
      excludeResourceRules:
      - apiGroups: [platform.example.com]
        apiVersions: ['*']
        operations: [CREATE, UPDATE]
        resources: [apps]
        resourceNames: [spared]
    validations:
    - {expression: 'false'}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicyBinding
  metadata: {name: excluded}
  spec:
    policyName: excluded
    validationActions: [Deny]
    matchResources:
      objectSelector:
        matchLabels: {case: excluded}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicy
  metadata: {name: narrowed}
  spec:
    matchConstraints:
      resourceRules:
      - apiGroups: [platform.example.com]
        apiVersions: ['*']
        operations: [CREATE, UPDATE]
        resources: [apps]
    validations:
    - {expression: 'false'}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicyBinding
  metadata: {name: narrowed}
  spec:
    policyName: narrowed
    validationActions: [Deny]
    matchResources:
      objectSelector:
        matchLabels: {case: narrowed}
      resourceRules:
      - apiGroups: [platform.example.com]
        apiVersions: ['*']
        operations: [UPDATE]
        resources: [apps]
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicy
  metadata: {name: cluster-only}
  spec:
    matchConstraints:
      resourceRules:
      - apiGroups: [platform.example.com]
        apiVersions: ['*']
        operations: [CREATE, UPDATE]
        resources: [apps, zones]
        scope: Cluster
    validations:
    - {expression: 'false'}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicyBinding
  metadata: {name: cluster-only}
  spec:
    policyName: cluster-only
    validationActions: [Deny]
    matchResources:
      objectSelector:
        matchLabels: {case: cluster-only}
steps:
- verb: create
  dryRun: true
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: request
      labels: {case: request}
    spec: {}
- verb: create
  as:
    user: ann
    groups: ['system:masters', dev]
  object:
    apiVersion: platform.example.com/v2
    kind: App
    metadata:
      name: request
      labels: {case: request}
    spec: {}
- verb: patch
  patchType: merge
  patch:
    spec: {tier: a}
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: request}
- verb: patch
  patchType: merge
  patch:
    status: {phase: Up}
  subresource: status
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: request}
- verb: delete
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: request}
- verb: apply
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: request
      labels: {case: request}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: Zone
    metadata:
      name: z
      labels: {case: request}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: namespace
      labels: {case: namespace}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: namespace
      namespace: prod
      labels: {case: namespace}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: Zone
    metadata:
      name: namespace
      labels: {case: namespace}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: namespace
      namespace: absent
      labels: {case: namespace}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: protected
      labels: {case: protected}
    spec: {tier: gold}
- verb: delete
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: protected}
- verb: delete
  dryRun: true
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: protected}
- verb: patch
  patchType: merge
  patch:
    spec: {tier: tin}
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: protected}
- verb: delete
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: protected}
- verb: delete
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: protected}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: status
      labels: {case: status}
    spec: {tier: old}
- verb: patch
  patchType: merge
  patch:
    spec: {tier: new}
    status: {phase: Bad}
  subresource: status
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: status}
- verb: patch
  patchType: merge
  patch:
    status: {phase: Bad}
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: status}
- verb: patch
  patchType: merge
  patch:
    status: {phase: Good}
  subresource: status
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: status}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: scaled}
    spec: {replicas: 2}
- verb: patch
  patchType: merge
  patch:
    spec: {replicas: 5}
  subresource: scale
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: scaled}
- verb: patch
  patchType: merge
  patch:
    spec: {replicas: 4}
  subresource: scale
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: scaled}
- verb: patch
  patchType: merge
  patch:
    spec: {replicas: 50}
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: scaled}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: exact
      labels: {case: exact}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v2
    kind: App
    metadata:
      name: exact
      labels: {case: exact}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v2
    kind: App
    metadata:
      name: equivalent
      labels: {case: equivalent}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: excluded
      labels: {case: excluded}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: spared
      labels: {case: excluded}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: narrowed
      labels: {case: narrowed}
    spec: {}
- verb: patch
  patchType: merge
  patch:
    spec: {tier: a}
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: narrowed}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: cluster-only
      labels: {case: cluster-only}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: Zone
    metadata:
      name: cluster-only
      labels: {case: cluster-only}
    spec: {}
