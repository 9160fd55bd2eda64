about: Bindings that narrow their policy, policies that ask the authorizer, and mutations of metadata, finalizers and unknown fields.
setup:
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {name: pools.example.com}
  spec:
    group: example.com
    scope: Namespaced
    names: {kind: Pool, plural: pools}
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
                size: {type: integer}
                ratio: {type: number}
                free: {type: object, x-kubernetes-preserve-unknown-fields: true}
                inner: {type: object, properties: {mode: {type: string, default: auto}}}
                tags: {type: array, items: {type: string}}
- {apiVersion: v1, kind: ConfigMap, metadata: {name: one, namespace: default, labels: {param: "yes"}}, data: {key: one}}
- apiVersion: admissionregistration.k8s.io/v1
  kind: MutatingAdmissionPolicy
  metadata: {name: edit}
  spec:
    reinvocationPolicy: Never
    paramKind: {apiVersion: v1, kind: ConfigMap}
    matchConstraints: {resourceRules: &pools [{apiGroups: [example.com], apiVersions: ["*"], operations: ["*"], resources: [pools]}]}
    variables: [{name: do, expression: "object.metadata.?labels.?do.orValue('')"}]
    mutations:
    - {patchType: ApplyConfiguration, applyConfiguration: {expression: "variables.do == 'inner' ? Object{spec: Object.spec{inner: Object.spec.inner{}}} : Object{}"}}
    - {patchType: JSONPatch, jsonPatch: {expression: "variables.do == 'inner' ? [JSONPatch{op: 'add', path: '/metadata/labels/' + jsonpatch.escapeKey('example.com/' + params.data.key), value: object.spec.inner.mode}] : []"}}
    - {patchType: ApplyConfiguration, applyConfiguration: {expression: "variables.do == 'finalizer' ? Object{metadata: Object.metadata{finalizers: ['example.com/policy']}} : Object{}"}}
    - {patchType: ApplyConfiguration, applyConfiguration: {expression: "variables.do == 'free' ? Object{spec: Object.spec{ratio: 2.0, free: {'a': {'b': [1, 2]}}}} : Object{}"}}
    - {patchType: JSONPatch, jsonPatch: {expression: "variables.do == 'unknown' ? [JSONPatch{op: 'add', path: '/spec/unknown', value: 1}] : []"}}
    - {patchType: JSONPatch, jsonPatch: {expression: "variables.do == 'test' ? [JSONPatch{op: 'test', path: '/spec/size', value: 5}, JSONPatch{op: 'move', from: '/spec/size', path: '/spec/ratio'}] : []"}}
    - {patchType: JSONPatch, jsonPatch: {expression: "variables.do == 'name' ? [JSONPatch{op: 'add', path: '/metadata/name', value: 'named'}] : []"}}
- {apiVersion: admissionregistration.k8s.io/v1, kind: MutatingAdmissionPolicyBinding, metadata: {name: edit}, spec: {policyName: edit, paramRef: {selector: {matchLabels: {param: "yes"}}, parameterNotFoundAction: Allow}}}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicy
  metadata: {name: may}
  spec:
    matchConstraints: {resourceRules: *pools}
    variables:
    - {name: why, expression: "[authorizer.requestResource.check('update').reason(), string(authorizer.serviceAccount('default', 'nobody').group('').resource('pods').check('list').allowed())].join('|')"}
    validations: [{expression: "variables.why == ''", reason: RequestEntityTooLarge, messageExpression: "'why: ' + variables.why"}]
- {apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicyBinding, metadata: {name: may}, spec: {policyName: may, validationActions: [Deny, Audit], matchResources: {resourceRules: [{apiGroups: ["*"], apiVersions: ["*"], operations: [CREATE], resources: ["*"], resourceNames: [ask]}], excludeResourceRules: [{apiGroups: ["*"], apiVersions: ["*"], operations: ["*"], resources: ["*"], scope: Cluster}]}}}
- {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: pools}, rules: [{apiGroups: [example.com], resources: [pools], verbs: ["*"]}]}
- {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRoleBinding, metadata: {name: pools}, roleRef: {kind: ClusterRole, name: pools}, subjects: [{kind: Group, name: owners}]}
steps:
- {verb: create, object: {apiVersion: example.com/v1, kind: Pool, metadata: {name: a, labels: {do: inner}}}}
- {verb: create, object: {apiVersion: example.com/v1, kind: Pool, metadata: {name: a, namespace: kube-public, labels: {do: inner}}}}
- {verb: create, object: &b {apiVersion: example.com/v1, kind: Pool, metadata: {name: b, labels: {do: finalizer}, finalizers: [example.com/mine]}}}
- {verb: delete, object: *b}
- {verb: patch, patchType: merge, patch: {metadata: {finalizers: null}}, object: *b}
- {verb: create, object: &c {apiVersion: example.com/v1, kind: Pool, metadata: {name: c, labels: {do: free}}, spec: {free: {a: {c: d}}}}}
- {verb: update, object: *c}
- {verb: create, object: &d {apiVersion: example.com/v1, kind: Pool, metadata: {name: d, labels: {do: unknown}}, spec: {}}}
- {verb: update, object: *d}
- {verb: create, object: {apiVersion: example.com/v1, kind: Pool, metadata: {name: e, labels: {do: test}}, spec: {size: 5}}}
- {verb: create, object: {apiVersion: example.com/v1, kind: Pool, metadata: {name: f, labels: {do: test}}, spec: {size: 6}}}
- {verb: create, object: {apiVersion: example.com/v1, kind: Pool, metadata: {labels: {do: name}}}}
- {verb: create, object: {apiVersion: example.com/v1, kind: Pool, metadata: {name: g}, spec: {size: wrong}}}
- {verb: create, object: &ask {apiVersion: example.com/v1, kind: Pool, metadata: {name: ask}}}
- {verb: create, as: {user: ann, groups: [owners]}, object: *ask}
