about: Params by selector, in the request's namespace, cluster-scoped, missing, and of a kind that does not exist. Creating a Namespace
  lets a real server catch up.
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
  metadata: {name: team}
- apiVersion: v1
  kind: ConfigMap
  metadata: {name: limit}
  data: {max: '2'}
- apiVersion: v1
  kind: ConfigMap
  metadata: {name: limit, namespace: team}
  data: {max: '5'}
- apiVersion: v1
  kind: ConfigMap
  metadata:
    name: loose
    labels: {limit: set}
  data: {max: '9'}
- apiVersion: v1
  kind: ConfigMap
  metadata:
    name: tight
    labels: {limit: set}
  data: {max: '3'}
- apiVersion: platform.example.com/v1
  kind: Zone
  metadata:
    name: east
    labels: {side: east}
  spec: {replicas: 4}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicy
  metadata: {name: local}
  spec:
    matchConstraints:
      resourceRules:
      - apiGroups: [platform.example.com]
        apiVersions: ['*']
        operations: [CREATE, UPDATE]
        resources: [apps, zones]
    paramKind: {apiVersion: v1, kind: ConfigMap}
    validations:
    - {expression: object.spec.replicas <= int(params.data.max), messageExpression: '''at most '' + params.data.max + '', says '' +
        params.metadata.namespace + ''/'' + params.metadata.name'}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicyBinding
  metadata: {name: local}
  spec:
    policyName: local
    validationActions: [Deny]
    matchResources:
      objectSelector:
        matchLabels: {case: local}
    paramRef: {name: limit, parameterNotFoundAction: Deny}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicy
  metadata: {name: selector}
  spec:
    matchConstraints:
      resourceRules:
      - apiGroups: [platform.example.com]
        apiVersions: ['*']
        operations: [CREATE, UPDATE]
        resources: [apps]
    paramKind: {apiVersion: v1, kind: ConfigMap}
    validations:
    - {expression: object.spec.replicas <= int(params.data.max), messageExpression: '''at most '' + params.data.max + '', says '' +
        params.metadata.namespace + ''/'' + params.metadata.name'}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicyBinding
  metadata: {name: selector}
  spec:
    policyName: selector
    validationActions: [Deny]
    matchResources:
      objectSelector:
        matchLabels: {case: selector}
    paramRef:
      namespace: default
      selector:
        matchLabels: {limit: set}
      parameterNotFoundAction: Deny
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicy
  metadata: {name: none-deny}
  spec:
    matchConstraints:
      resourceRules:
      - apiGroups: [platform.example.com]
        apiVersions: ['*']
        operations: [CREATE, UPDATE]
        resources: [apps]
    paramKind: {apiVersion: v1, kind: ConfigMap}
    validations:
    - {expression: object.spec.replicas <= int(params.data.max), messageExpression: '''at most '' + params.data.max + '', says '' +
        params.metadata.namespace + ''/'' + params.metadata.name'}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicyBinding
  metadata: {name: none-deny}
  spec:
    policyName: none-deny
    validationActions: [Deny]
    matchResources:
      objectSelector:
        matchLabels: {case: none-deny}
    paramRef:
      selector:
        matchLabels: {limit: absent}
      parameterNotFoundAction: Deny
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicy
  metadata: {name: none-allow}
  spec:
    matchConstraints:
      resourceRules:
      - apiGroups: [platform.example.com]
        apiVersions: ['*']
        operations: [CREATE, UPDATE]
        resources: [apps]
    paramKind: {apiVersion: v1, kind: ConfigMap}
    validations:
    - {expression: object.spec.replicas <= int(params.data.max), messageExpression: '''at most '' + params.data.max + '', says '' +
        params.metadata.namespace + ''/'' + params.metadata.name'}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicyBinding
  metadata: {name: none-allow}
  spec:
    policyName: none-allow
    validationActions: [Deny]
    matchResources:
      objectSelector:
        matchLabels: {case: none-allow}
    paramRef:
      selector:
        matchLabels: {limit: absent}
      parameterNotFoundAction: Allow
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicy
  metadata: {name: missing-ignore}
  spec:
    matchConstraints:
      resourceRules:
      - apiGroups: [platform.example.com]
        apiVersions: ['*']
        operations: [CREATE, UPDATE]
        resources: [apps]
    paramKind: {apiVersion: v1, kind: ConfigMap}
    validations:
    - {expression: object.spec.replicas <= int(params.data.max), messageExpression: '''at most '' + params.data.max + '', says '' +
        params.metadata.namespace + ''/'' + params.metadata.name'}
    failurePolicy: Ignore
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicyBinding
  metadata: {name: missing-ignore}
  spec:
    policyName: missing-ignore
    validationActions: [Deny]
    matchResources:
      objectSelector:
        matchLabels: {case: missing-ignore}
    paramRef: {name: absent, parameterNotFoundAction: Deny}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicy
  metadata: {name: missing-warn}
  spec:
    matchConstraints:
      resourceRules:
      - apiGroups: [platform.example.com]
        apiVersions: ['*']
        operations: [CREATE, UPDATE]
        resources: [apps]
    paramKind: {apiVersion: v1, kind: ConfigMap}
    validations:
    - {expression: object.spec.replicas <= int(params.data.max), messageExpression: '''at most '' + params.data.max + '', says '' +
        params.metadata.namespace + ''/'' + params.metadata.name'}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicyBinding
  metadata: {name: missing-warn}
  spec:
    policyName: missing-warn
    validationActions: [Warn]
    matchResources:
      objectSelector:
        matchLabels: {case: missing-warn}
    paramRef: {name: absent, parameterNotFoundAction: Deny}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicy
  metadata: {name: cluster}
  spec:
    matchConstraints:
      resourceRules:
      - apiGroups: [platform.example.com]
        apiVersions: ['*']
        operations: [CREATE, UPDATE]
        resources: [apps]
    paramKind: {apiVersion: platform.example.com/v1, kind: Zone}
    validations:
    - {expression: object.spec.replicas <= params.spec.replicas, message: more than the zone allows}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicyBinding
  metadata: {name: cluster}
  spec:
    policyName: cluster
    validationActions: [Deny]
    matchResources:
      objectSelector:
        matchLabels: {case: cluster}
    paramRef: {name: east, parameterNotFoundAction: Deny}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicy
  metadata: {name: cluster-selector}
  spec:
    matchConstraints:
      resourceRules:
      - apiGroups: [platform.example.com]
        apiVersions: ['*']
        operations: [CREATE, UPDATE]
        resources: [apps]
    paramKind: {apiVersion: platform.example.com/v1, kind: Zone}
    validations:
    - {expression: object.spec.replicas <= params.spec.replicas, message: more than the zone allows}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicyBinding
  metadata: {name: cluster-selector}
  spec:
    policyName: cluster-selector
    validationActions: [Deny]
    matchResources:
      objectSelector:
        matchLabels: {case: cluster-selector}
    paramRef:
      selector:
        matchLabels: {side: east}
      parameterNotFoundAction: Deny
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicy
  metadata: {name: cluster-with-namespace}
  spec:
    matchConstraints:
      resourceRules:
      - apiGroups: [platform.example.com]
        apiVersions: ['*']
        operations: [CREATE, UPDATE]
        resources: [apps]
    paramKind: {apiVersion: platform.example.com/v1, kind: Zone}
    validations:
    - {expression: object.spec.replicas <= params.spec.replicas, message: more than the zone allows}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicyBinding
  metadata: {name: cluster-with-namespace}
  spec:
    policyName: cluster-with-namespace
    validationActions: [Deny]
    matchResources:
      objectSelector:
        matchLabels: {case: cluster-with-namespace}
    paramRef: {name: east, namespace: default, parameterNotFoundAction: Deny}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicy
  metadata: {name: no-ref}
  spec:
    matchConstraints:
      resourceRules:
      - apiGroups: [platform.example.com]
        apiVersions: ['*']
        operations: [CREATE, UPDATE]
        resources: [apps]
    paramKind: {apiVersion: v1, kind: ConfigMap}
    validations:
    - {expression: params != null, message: params is null}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicyBinding
  metadata: {name: no-ref}
  spec:
    policyName: no-ref
    validationActions: [Deny]
    matchResources:
      objectSelector:
        matchLabels: {case: no-ref}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicy
  metadata: {name: no-kind}
  spec:
    matchConstraints:
      resourceRules:
      - apiGroups: [platform.example.com]
        apiVersions: ['*']
        operations: [CREATE, UPDATE]
        resources: [apps]
    validations:
    - {expression: object.spec.replicas < 2}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicyBinding
  metadata: {name: no-kind}
  spec:
    policyName: no-kind
    validationActions: [Deny]
    matchResources:
      objectSelector:
        matchLabels: {case: no-kind}
    paramRef: {name: absent, parameterNotFoundAction: Deny}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicy
  metadata: {name: unknown-kind}
  spec:
    matchConstraints:
      resourceRules:
      - apiGroups: [platform.example.com]
        apiVersions: ['*']
        operations: [UPDATE]
        resources: [zones]
    failurePolicy: Fail
    paramKind: {apiVersion: absent.example.com/v1, kind: Limit}
    validations:
    - {expression: 'false'}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicyBinding
  metadata: {name: unknown-kind}
  spec:
    policyName: unknown-kind
    validationActions: [Deny]
    matchResources:
      objectSelector:
        matchLabels: {case: unknown-kind}
    paramRef: {name: x, parameterNotFoundAction: Deny}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicy
  metadata: {name: unknown-kind-ignore}
  spec:
    matchConstraints:
      resourceRules:
      - apiGroups: [platform.example.com]
        apiVersions: ['*']
        operations: [DELETE]
        resources: [zones]
    failurePolicy: Ignore
    paramKind: {apiVersion: absent.example.com/v1, kind: Limit}
    validations:
    - {expression: 'false'}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicyBinding
  metadata: {name: unknown-kind-ignore}
  spec:
    policyName: unknown-kind-ignore
    validationActions: [Deny]
    matchResources:
      objectSelector:
        matchLabels: {case: unknown-kind-ignore}
    paramRef: {name: x, parameterNotFoundAction: Deny}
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
      name: local
      labels: {case: local}
    spec: {replicas: 4}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: local
      namespace: team
      labels: {case: local}
    spec: {replicas: 4}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: local
      namespace: kube-public
      labels: {case: local}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: Zone
    metadata:
      name: local
      labels: {case: local}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: selector
      labels: {case: selector}
    spec: {replicas: 4}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: selector
      labels: {case: selector}
    spec: {replicas: 3}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: none-deny
      labels: {case: none-deny}
    spec: {replicas: 5}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: none-allow
      labels: {case: none-allow}
    spec: {replicas: 5}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: missing-ignore
      labels: {case: missing-ignore}
    spec: {replicas: 5}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: missing-warn
      labels: {case: missing-warn}
    spec: {replicas: 5}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: cluster
      labels: {case: cluster}
    spec: {replicas: 5}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: cluster-selector
      labels: {case: cluster-selector}
    spec: {replicas: 5}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: cluster-with-namespace
      labels: {case: cluster-with-namespace}
    spec: {replicas: 5}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: no-ref
      labels: {case: no-ref}
    spec: {replicas: 5}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: no-kind
      labels: {case: no-kind}
    spec: {replicas: 5}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: cluster
      labels: {case: cluster}
    spec: {replicas: 4}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: Zone
    metadata:
      name: west
      labels: {case: unknown-kind}
    spec: {}
- verb: patch
  patchType: merge
  patch:
    spec: {tier: a}
  object:
    apiVersion: platform.example.com/v1
    kind: Zone
    metadata: {name: west}
- verb: patch
  patchType: merge
  patch:
    spec: {tier: a}
  object:
    apiVersion: platform.example.com/v1
    kind: Zone
    metadata: {name: east}
- verb: delete
  object:
    apiVersion: platform.example.com/v1
    kind: Zone
    metadata: {name: west}
- verb: patch
  patchType: merge
  patch:
    data: {max: '4'}
  object:
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: limit}
- verb: create
  object:
    apiVersion: v1
    kind: Namespace
    metadata: {name: pause-2}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: local
      labels: {case: local}
    spec: {replicas: 4}
- verb: delete
  object:
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: limit}
- verb: create
  object:
    apiVersion: v1
    kind: Namespace
    metadata: {name: pause-3}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: after
      labels: {case: local}
    spec: {}
