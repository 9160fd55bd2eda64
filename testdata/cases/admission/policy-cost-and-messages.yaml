about: Cost limits, lazy variables, message expressions that fall back, reasons and audit annotations.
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
  kind: ValidatingAdmissionPolicy
  metadata: {name: cost}
  spec:
    matchConstraints:
      resourceRules:
      - apiGroups: [platform.example.com]
        apiVersions: ['*']
        operations: [CREATE, UPDATE]
        resources: [apps]
    validations:
    - {expression: 'object.spec.tags.all(a, object.spec.tags.all(b, object.spec.tags.all(c, a + b != c)))'}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicyBinding
  metadata: {name: cost}
  spec:
    policyName: cost
    validationActions: [Deny]
    matchResources:
      objectSelector:
        matchLabels: {case: cost}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicy
  metadata: {name: cost-ignore}
  spec:
    matchConstraints:
      resourceRules:
      - apiGroups: [platform.example.com]
        apiVersions: ['*']
        operations: [CREATE, UPDATE]
        resources: [apps]
    failurePolicy: Ignore
    validations:
    - {expression: 'object.spec.tags.all(a, object.spec.tags.all(b, object.spec.tags.all(c, a + b != c)))'}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicyBinding
  metadata: {name: cost-ignore}
  spec:
    policyName: cost-ignore
    validationActions: [Deny]
    matchResources:
      objectSelector:
        matchLabels: {case: cost-ignore}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicy
  metadata: {name: cost-condition}
  spec:
    matchConstraints:
      resourceRules:
      - apiGroups: [platform.example.com]
        apiVersions: ['*']
        operations: [CREATE, UPDATE]
        resources: [apps]
    matchConditions:
    - {name: heavy, expression: 'object.spec.tags.all(a, object.spec.tags.all(b, object.spec.tags.all(c, a + b != c)))'}
    validations:
    - {expression: 'true'}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicyBinding
  metadata: {name: cost-condition}
  spec:
    policyName: cost-condition
    validationActions: [Deny]
    matchResources:
      objectSelector:
        matchLabels: {case: cost-condition}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicy
  metadata: {name: cost-variable}
  spec:
    matchConstraints:
      resourceRules:
      - apiGroups: [platform.example.com]
        apiVersions: ['*']
        operations: [CREATE, UPDATE]
        resources: [apps]
    variables:
    - {name: heavy, expression: 'object.spec.tags.all(a, object.spec.tags.all(b, object.spec.tags.all(c, a + b != c)))'}
    validations:
    - {expression: variables.heavy}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicyBinding
  metadata: {name: cost-variable}
  spec:
    policyName: cost-variable
    validationActions: [Deny]
    matchResources:
      objectSelector:
        matchLabels: {case: cost-variable}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicy
  metadata: {name: cost-message}
  spec:
    matchConstraints:
      resourceRules:
      - apiGroups: [platform.example.com]
        apiVersions: ['*']
        operations: [CREATE, UPDATE]
        resources: [apps]
    validations:
    - {expression: 'false', message: static, messageExpression: 'string(object.spec.tags.all(a, object.spec.tags.all(b, object.spec.tags.all(c,
        a + b != c))))'}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicyBinding
  metadata: {name: cost-message}
  spec:
    policyName: cost-message
    validationActions: [Deny]
    matchResources:
      objectSelector:
        matchLabels: {case: cost-message}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicy
  metadata: {name: cost-budget}
  spec:
    matchConstraints:
      resourceRules:
      - apiGroups: [platform.example.com]
        apiVersions: ['*']
        operations: [CREATE, UPDATE]
        resources: [apps]
    variables:
    - {name: text, expression: 'lists.range(600).map(i, ''ten chars '').join('''')'}
    validations:
    - {expression: 'object.spec.tags.all(a, !variables.text.matches(''^(x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|y)$''))'}
    - {expression: 'object.spec.tags.all(a, !variables.text.matches(''^(x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|y)$''))'}
    - {expression: 'object.spec.tags.all(a, !variables.text.matches(''^(x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|y)$''))'}
    - {expression: 'object.spec.tags.all(a, !variables.text.matches(''^(x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|y)$''))'}
    - {expression: 'object.spec.tags.all(a, !variables.text.matches(''^(x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|y)$''))'}
    - {expression: 'object.spec.tags.all(a, !variables.text.matches(''^(x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|y)$''))'}
    - {expression: 'object.spec.tags.all(a, !variables.text.matches(''^(x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|y)$''))'}
    - {expression: 'object.spec.tags.all(a, !variables.text.matches(''^(x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|y)$''))'}
    - {expression: 'object.spec.tags.all(a, !variables.text.matches(''^(x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|y)$''))'}
    - {expression: 'object.spec.tags.all(a, !variables.text.matches(''^(x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|y)$''))'}
    - {expression: 'object.spec.tags.all(a, !variables.text.matches(''^(x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|y)$''))'}
    - {expression: 'object.spec.tags.all(a, !variables.text.matches(''^(x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|y)$''))'}
    - {expression: 'object.spec.tags.all(a, !variables.text.matches(''^(x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|y)$''))'}
    - {expression: 'object.spec.tags.all(a, !variables.text.matches(''^(x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|y)$''))'}
    - {expression: 'object.spec.tags.all(a, !variables.text.matches(''^(x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|y)$''))'}
    - {expression: 'object.spec.tags.all(a, !variables.text.matches(''^(x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|x|y)$''))'}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicyBinding
  metadata: {name: cost-budget}
  spec:
    policyName: cost-budget
    validationActions: [Deny]
    matchResources:
      objectSelector:
        matchLabels: {case: cost-budget}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicy
  metadata: {name: unused-variable}
  spec:
    matchConstraints:
      resourceRules:
      - apiGroups: [platform.example.com]
        apiVersions: ['*']
        operations: [CREATE, UPDATE]
        resources: [apps]
    variables:
    - {name: broken, expression: object.spec.absent}
    validations:
    - {expression: 'true'}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicyBinding
  metadata: {name: unused-variable}
  spec:
    policyName: unused-variable
    validationActions: [Deny]
    matchResources:
      objectSelector:
        matchLabels: {case: unused-variable}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicy
  metadata: {name: broken-variable}
  spec:
    matchConstraints:
      resourceRules:
      - apiGroups: [platform.example.com]
        apiVersions: ['*']
        operations: [CREATE, UPDATE]
        resources: [apps]
    variables:
    - {name: broken, expression: object.spec.absent}
    validations:
    - {expression: variables.broken == 1}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicyBinding
  metadata: {name: broken-variable}
  spec:
    policyName: broken-variable
    validationActions: [Deny]
    matchResources:
      objectSelector:
        matchLabels: {case: broken-variable}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicy
  metadata: {name: message-error}
  spec:
    matchConstraints:
      resourceRules:
      - apiGroups: [platform.example.com]
        apiVersions: ['*']
        operations: [CREATE, UPDATE]
        resources: [apps]
    validations:
    - {expression: 'false', message: static, messageExpression: ''''' + object.spec.absent'}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicyBinding
  metadata: {name: message-error}
  spec:
    policyName: message-error
    validationActions: [Deny]
    matchResources:
      objectSelector:
        matchLabels: {case: message-error}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicy
  metadata: {name: message-blank}
  spec:
    matchConstraints:
      resourceRules:
      - apiGroups: [platform.example.com]
        apiVersions: ['*']
        operations: [CREATE, UPDATE]
        resources: [apps]
    validations:
    - {expression: 'false', messageExpression: '''  '''}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicyBinding
  metadata: {name: message-blank}
  spec:
    policyName: message-blank
    validationActions: [Deny]
    matchResources:
      objectSelector:
        matchLabels: {case: message-blank}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicy
  metadata: {name: message-lines}
  spec:
    matchConstraints:
      resourceRules:
      - apiGroups: [platform.example.com]
        apiVersions: ['*']
        operations: [CREATE, UPDATE]
        resources: [apps]
    validations:
    - {expression: 'false', messageExpression: '''a\nb'''}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicyBinding
  metadata: {name: message-lines}
  spec:
    policyName: message-lines
    validationActions: [Deny]
    matchResources:
      objectSelector:
        matchLabels: {case: message-lines}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicy
  metadata: {name: message-long}
  spec:
    matchConstraints:
      resourceRules:
      - apiGroups: [platform.example.com]
        apiVersions: ['*']
        operations: [CREATE, UPDATE]
        resources: [apps]
    validations:
    - {expression: 'false', messageExpression: 'lists.range(600).map(i, ''ten chars '').join('''')'}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicyBinding
  metadata: {name: message-long}
  spec:
    policyName: message-long
    validationActions: [Deny]
    matchResources:
      objectSelector:
        matchLabels: {case: message-long}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicy
  metadata: {name: message-padded}
  spec:
    matchConstraints:
      resourceRules:
      - apiGroups: [platform.example.com]
        apiVersions: ['*']
        operations: [CREATE, UPDATE]
        resources: [apps]
    validations:
    - {expression: 'false', messageExpression: '''  padded '''}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicyBinding
  metadata: {name: message-padded}
  spec:
    policyName: message-padded
    validationActions: [Deny]
    matchResources:
      objectSelector:
        matchLabels: {case: message-padded}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicy
  metadata: {name: second-fails}
  spec:
    matchConstraints:
      resourceRules:
      - apiGroups: [platform.example.com]
        apiVersions: ['*']
        operations: [CREATE, UPDATE]
        resources: [apps]
    validations:
    - {expression: 'true'}
    - {expression: 1 > 2, reason: RequestEntityTooLarge}
    - {expression: 'false', message: third}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicyBinding
  metadata: {name: second-fails}
  spec:
    policyName: second-fails
    validationActions: [Deny]
    matchResources:
      objectSelector:
        matchLabels: {case: second-fails}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicy
  metadata: {name: annotation}
  spec:
    matchConstraints:
      resourceRules:
      - apiGroups: [platform.example.com]
        apiVersions: ['*']
        operations: [CREATE, UPDATE]
        resources: [apps]
    auditAnnotations:
    - {key: size, valueExpression: string(object.spec.replicas)}
    - {key: none, valueExpression: 'null'}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicyBinding
  metadata: {name: annotation}
  spec:
    policyName: annotation
    validationActions: [Deny]
    matchResources:
      objectSelector:
        matchLabels: {case: annotation}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicy
  metadata: {name: annotation-error}
  spec:
    matchConstraints:
      resourceRules:
      - apiGroups: [platform.example.com]
        apiVersions: ['*']
        operations: [CREATE, UPDATE]
        resources: [apps]
    auditAnnotations:
    - {key: owner, valueExpression: string(object.spec.absent)}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicyBinding
  metadata: {name: annotation-error}
  spec:
    policyName: annotation-error
    validationActions: [Deny]
    matchResources:
      objectSelector:
        matchLabels: {case: annotation-error}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicy
  metadata: {name: annotation-error-ignore}
  spec:
    matchConstraints:
      resourceRules:
      - apiGroups: [platform.example.com]
        apiVersions: ['*']
        operations: [CREATE, UPDATE]
        resources: [apps]
    failurePolicy: Ignore
    auditAnnotations:
    - {key: owner, valueExpression: string(object.spec.absent)}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicyBinding
  metadata: {name: annotation-error-ignore}
  spec:
    policyName: annotation-error-ignore
    validationActions: [Deny]
    matchResources:
      objectSelector:
        matchLabels: {case: annotation-error-ignore}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicy
  metadata: {name: condition-error}
  spec:
    matchConstraints:
      resourceRules:
      - apiGroups: [platform.example.com]
        apiVersions: ['*']
        operations: [CREATE, UPDATE]
        resources: [apps]
    matchConditions:
    - {name: absent, expression: object.spec.absent == 1}
    validations:
    - {expression: 'true'}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicyBinding
  metadata: {name: condition-error}
  spec:
    policyName: condition-error
    validationActions: [Deny]
    matchResources:
      objectSelector:
        matchLabels: {case: condition-error}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicy
  metadata: {name: condition-error-ignore}
  spec:
    matchConstraints:
      resourceRules:
      - apiGroups: [platform.example.com]
        apiVersions: ['*']
        operations: [CREATE, UPDATE]
        resources: [apps]
    failurePolicy: Ignore
    matchConditions:
    - {name: absent, expression: object.spec.absent == 1}
    validations:
    - {expression: 'false'}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicyBinding
  metadata: {name: condition-error-ignore}
  spec:
    policyName: condition-error-ignore
    validationActions: [Deny]
    matchResources:
      objectSelector:
        matchLabels: {case: condition-error-ignore}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicy
  metadata: {name: warn-all}
  spec:
    matchConstraints:
      resourceRules:
      - apiGroups: [platform.example.com]
        apiVersions: ['*']
        operations: [CREATE, UPDATE]
        resources: [apps]
    validations:
    - {expression: 'false', message: first}
    - {expression: object.spec.absent == 1}
    - {expression: 'false', message: third}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicyBinding
  metadata: {name: warn-all}
  spec:
    policyName: warn-all
    validationActions: [Warn, Audit]
    matchResources:
      objectSelector:
        matchLabels: {case: warn-all}
steps:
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
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: cost-ignore
      labels: {case: cost-ignore}
    spec:
      tags: [t0, t1, t2, t3, t4, t5, t6, t7, t8, t9, t10, t11, t12, t13, t14, t15, t16, t17, t18, t19, t20, t21, t22, t23, t24, t25,
        t26, t27, t28, t29, t30, t31, t32, t33, t34, t35, t36, t37, t38, t39, t40, t41, t42, t43, t44, t45, t46, t47, t48, t49, t50,
        t51, t52, t53, t54, t55, t56, t57, t58, t59]
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: cost-condition
      labels: {case: cost-condition}
    spec:
      tags: [t0, t1, t2, t3, t4, t5, t6, t7, t8, t9, t10, t11, t12, t13, t14, t15, t16, t17, t18, t19, t20, t21, t22, t23, t24, t25,
        t26, t27, t28, t29, t30, t31, t32, t33, t34, t35, t36, t37, t38, t39, t40, t41, t42, t43, t44, t45, t46, t47, t48, t49, t50,
        t51, t52, t53, t54, t55, t56, t57, t58, t59]
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: cost-variable
      labels: {case: cost-variable}
    spec:
      tags: [t0, t1, t2, t3, t4, t5, t6, t7, t8, t9, t10, t11, t12, t13, t14, t15, t16, t17, t18, t19, t20, t21, t22, t23, t24, t25,
        t26, t27, t28, t29, t30, t31, t32, t33, t34, t35, t36, t37, t38, t39, t40, t41, t42, t43, t44, t45, t46, t47, t48, t49, t50,
        t51, t52, t53, t54, t55, t56, t57, t58, t59]
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: cost-message
      labels: {case: cost-message}
    spec:
      tags: [t0, t1, t2, t3, t4, t5, t6, t7, t8, t9, t10, t11, t12, t13, t14, t15, t16, t17, t18, t19, t20, t21, t22, t23, t24, t25,
        t26, t27, t28, t29, t30, t31, t32, t33, t34, t35, t36, t37, t38, t39, t40, t41, t42, t43, t44, t45, t46, t47, t48, t49, t50,
        t51, t52, t53, t54, t55, t56, t57, t58, t59]
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: cost-budget
      labels: {case: cost-budget}
    spec:
      tags: [t0, t1, t2, t3, t4, t5, t6, t7, t8, t9, t10, t11, t12, t13, t14, t15, t16, t17, t18, t19, t20, t21, t22, t23, t24, t25,
        t26, t27, t28, t29, t30, t31, t32, t33, t34, t35, t36, t37, t38, t39, t40, t41, t42, t43, t44, t45, t46, t47, t48, t49, t50,
        t51, t52, t53, t54, t55, t56, t57, t58, t59]
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: unused-variable
      labels: {case: unused-variable}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: broken-variable
      labels: {case: broken-variable}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: message-error
      labels: {case: message-error}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: message-blank
      labels: {case: message-blank}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: message-lines
      labels: {case: message-lines}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: message-long
      labels: {case: message-long}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: message-padded
      labels: {case: message-padded}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: second-fails
      labels: {case: second-fails}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: annotation
      labels: {case: annotation}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: annotation-error
      labels: {case: annotation-error}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: annotation-error-ignore
      labels: {case: annotation-error-ignore}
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
      name: condition-error-ignore
      labels: {case: condition-error-ignore}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: warn-all
      labels: {case: warn-all}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: cost
      labels: {case: cost}
    spec:
      tags: [a]
