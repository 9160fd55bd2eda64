apiVersion: admissionregistration.k8s.io/v1
kind: MutatingAdmissionPolicy
metadata:
  name: production-tier
spec:
  reinvocationPolicy: Never
  matchConstraints:
    resourceRules:
    - apiGroups: [platform.example.com]
      apiVersions: [v1]
      operations: [CREATE]
      resources: [apps]
  mutations:
  - patchType: ApplyConfiguration
    applyConfiguration:
      expression: 'Object{spec: Object.spec{tier: "gold"}}'
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingAdmissionPolicyBinding
metadata:
  name: production-tier
spec:
  policyName: production-tier
  matchResources:
    namespaceSelector:
      matchLabels: {environment: production}
---
apiVersion: v1
kind: Namespace
metadata:
  name: shop
  labels: {environment: production}
---
apiVersion: v1
kind: Namespace
metadata:
  name: dev
