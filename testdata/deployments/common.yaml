# Every scenario's cluster holds these. An object asks for a policy by its label "rule".
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: caches.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Cache, plural: caches}
  versions:
    - name: v1
      served: true
      storage: true
      schema: &schema
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                size: {type: integer, default: 1, maximum: 10, x-kubernetes-validations: [{rule: self >= oldSelf, message: cannot shrink}]}
                endpoint: {type: string}
                zones: {type: array, items: {type: string}}
                limits: {type: object, additionalProperties: {type: string}}
    - {name: v2, served: true, storage: false, schema: *schema}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: frozen}
spec:
  matchConstraints:
    objectSelector: {matchLabels: {rule: frozen}}
    resourceRules: [{apiGroups: ["", example.com], apiVersions: ["*"], operations: [UPDATE, DELETE], resources: [configmaps, caches]}]
  validations: [{expression: "false", message: it is frozen}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: frozen}
spec: {policyName: frozen, validationActions: [Deny]}
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingAdmissionPolicy
metadata: {name: inject}
spec:
  reinvocationPolicy: Never
  matchConstraints:
    objectSelector: {matchLabels: {rule: inject}}
    resourceRules: [{apiGroups: [apps, batch], apiVersions: [v1], operations: [CREATE], resources: [deployments, jobs]}]
  mutations:
    - patchType: JSONPatch
      jsonPatch: {expression: '[JSONPatch{op: "add", path: "/spec/template/spec/containers/-", value: {"name": "proxy", "image": "proxy"}}]'}
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingAdmissionPolicyBinding
metadata: {name: inject}
spec: {policyName: inject}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: sized}
spec:
  paramKind: {apiVersion: v1, kind: ConfigMap}
  matchConstraints:
    objectSelector: {matchLabels: {rule: sized}}
    resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [configmaps]}]
  validations: [{expression: "int(object.data.size) <= int(params.data.most)", message: it is too large}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: sized}
spec: {policyName: sized, validationActions: [Deny], paramRef: {name: limits, parameterNotFoundAction: Allow}}
