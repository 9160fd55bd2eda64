about: Resource names, wildcard subresources, the verbs that an apply or an update needs, and bind and escalate.
setup:
- {apiVersion: v1, kind: Namespace, metadata: {name: team}}
- {apiVersion: v1, kind: ConfigMap, metadata: {name: mine, namespace: team}}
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
      subresources: {status: {}, scale: {specReplicasPath: .spec.size, statusReplicasPath: .status.size}}
      schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}
- &pool {apiVersion: example.com/v1, kind: Pool, metadata: {name: a, namespace: team}, spec: {size: 1}}
- apiVersion: rbac.authorization.k8s.io/v1
  kind: Role
  metadata: {name: narrow, namespace: team}
  rules:
  - {apiGroups: [""], resources: [configmaps], resourceNames: [mine, new], verbs: [get, list, patch, update, create]}
  - {apiGroups: [example.com], resources: [pools], verbs: [patch]}
  - {apiGroups: ["*"], resources: ["*/scale"], verbs: [get, patch]}
  - {apiGroups: [coordination.k8s.io], resources: [leases], verbs: [update]}
  - {apiGroups: [rbac.authorization.k8s.io], resources: [roles, rolebindings], verbs: [create, patch]}
  - {apiGroups: [rbac.authorization.k8s.io], resources: [clusterroles], resourceNames: [cluster-admin], verbs: [bind]}
  - {apiGroups: [rbac.authorization.k8s.io], resources: [roles], resourceNames: [free], verbs: [escalate]}
  - {apiGroups: [""], resources: [namespaces], verbs: [get, patch]}
- {apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, metadata: {name: narrow, namespace: team}, roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: narrow}, subjects: [{kind: User, name: ann}, {kind: ServiceAccount, name: robot}]}
steps:
- {verb: create, as: &ann {user: ann}, object: &new {apiVersion: v1, kind: ConfigMap, metadata: {name: new, namespace: team}}}
- {verb: apply, as: *ann, object: *new}
- {verb: apply, as: *ann, object: {apiVersion: v1, kind: ConfigMap, metadata: {name: other, namespace: team}}}
- {verb: list, as: *ann, object: *new}
- {verb: list, as: *ann, fieldSelector: metadata.name=mine, object: *new}
- {verb: apply, as: *ann, object: {apiVersion: example.com/v1, kind: Pool, metadata: {name: absent, namespace: team}}}
- {verb: apply, as: *ann, object: *pool}
- {verb: patch, patchType: merge, subresource: scale, as: {user: "system:serviceaccount:team:robot"}, patch: {spec: {replicas: 2}}, object: *pool}
- {verb: patch, patchType: merge, subresource: status, as: *ann, patch: {status: {size: 2}}, object: *pool}
- {verb: update, as: *ann, object: {apiVersion: coordination.k8s.io/v1, kind: Lease, metadata: {name: absent, namespace: team}}}
- {verb: patch, patchType: merge, as: *ann, patch: {metadata: {labels: {a: b}}}, object: {apiVersion: v1, kind: Namespace, metadata: {name: team}}}
- {verb: patch, patchType: merge, as: *ann, patch: {metadata: {labels: {a: b}}}, object: {apiVersion: v1, kind: Namespace, metadata: {name: default}}}
- {verb: create, as: *ann, object: &free {apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: free, namespace: team}, rules: &secrets [{apiGroups: [""], resources: [secrets], verbs: [get]}]}}
- {verb: apply, as: *ann, object: *free}
- {verb: apply, as: *ann, object: {apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: held, namespace: team}, rules: *secrets}}
- {verb: create, as: *ann, object: {apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, metadata: {name: free, namespace: team}, roleRef: {kind: Role, name: free}, subjects: &bob [{kind: User, name: bob}]}}
- {verb: create, as: *ann, object: {apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, metadata: {name: ghost, namespace: team}, roleRef: {kind: Role, name: ghost}, subjects: *bob}}
- {verb: create, as: *ann, object: &boss {apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, metadata: {name: boss, namespace: team}, roleRef: {kind: ClusterRole, name: cluster-admin}, subjects: *bob}}
- {verb: patch, patchType: merge, patch: {roleRef: {name: view}}, object: *boss}
- {verb: delete, as: {user: bob}, object: *new}
- {verb: create, object: {apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, metadata: {name: dangling, namespace: team}, roleRef: {kind: Role, name: ghost}, subjects: [{kind: User, name: eve}]}}
- {verb: get, as: {user: eve}, object: *pool}
- {verb: create, object: {apiVersion: authorization.k8s.io/v1, kind: SubjectAccessReview, spec: {user: eve, resourceAttributes: {namespace: team, verb: get, resource: pods}}}}
- {verb: get, as: {user: "system:anonymous"}, object: *pool}
- {verb: get, as: {user: "system:kube-controller-manager"}, object: *pool}
- {verb: delete, as: {user: "system:serviceaccount:kube-system:generic-garbage-collector"}, object: *pool}
- {verb: delete, as: {user: bob}, object: {apiVersion: v1, kind: Namespace, metadata: {name: team}}}
