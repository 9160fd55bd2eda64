about: The access-review APIs, and requests that impersonate users, groups and service accounts.
setup:
- apiVersion: rbac.authorization.k8s.io/v1
  kind: Role
  metadata: {name: reader}
  rules:
  - apiGroups: ['']
    resources: [pods]
    verbs: [get, list]
  - apiGroups: ['']
    resources: [configmaps]
    resourceNames: [mine]
    verbs: [get, list, update, patch]
- apiVersion: rbac.authorization.k8s.io/v1
  kind: RoleBinding
  metadata: {name: reader}
  roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: reader}
  subjects:
  - {kind: User, name: ann}
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRole
  metadata: {name: metrics}
  rules:
  - nonResourceURLs: [/metrics]
    verbs: [get]
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRoleBinding
  metadata: {name: metrics}
  roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: metrics}
  subjects:
  - {kind: User, name: ann}
- apiVersion: v1
  kind: ConfigMap
  metadata: {name: mine}
  data: {}
- apiVersion: v1
  kind: ConfigMap
  metadata: {name: theirs}
  data: {}
steps:
- verb: create
  object:
    apiVersion: authorization.k8s.io/v1
    kind: SubjectAccessReview
    spec:
      user: ann
      resourceAttributes: {verb: get, resource: pods, namespace: default}
- verb: create
  object:
    apiVersion: authorization.k8s.io/v1
    kind: SubjectAccessReview
    spec:
      user: ann
      resourceAttributes: {verb: delete, resource: pods, namespace: default}
- verb: create
  object:
    apiVersion: authorization.k8s.io/v1
    kind: SubjectAccessReview
    spec:
      user: ann
      resourceAttributes: {verb: get, resource: pods, namespace: kube-system}
- verb: create
  object:
    apiVersion: authorization.k8s.io/v1
    kind: SubjectAccessReview
    spec:
      user: ann
      resourceAttributes: {verb: get, resource: pods, namespace: default, subresource: log}
- verb: create
  object:
    apiVersion: authorization.k8s.io/v1
    kind: SubjectAccessReview
    spec:
      user: ann
      resourceAttributes: {verb: get, resource: configmaps, namespace: default, name: mine}
- verb: create
  object:
    apiVersion: authorization.k8s.io/v1
    kind: SubjectAccessReview
    spec:
      user: ann
      nonResourceAttributes: {verb: get, path: /metrics}
- verb: create
  object:
    apiVersion: authorization.k8s.io/v1
    kind: SubjectAccessReview
    spec:
      groups: ['system:masters']
      resourceAttributes: {verb: delete, resource: pods, namespace: default}
- verb: create
  object:
    apiVersion: authorization.k8s.io/v1
    kind: SubjectAccessReview
    spec:
      user: system:kube-scheduler
      resourceAttributes: {verb: list, resource: nodes, namespace: default}
- verb: create
  object:
    apiVersion: authorization.k8s.io/v1
    kind: SubjectAccessReview
    spec:
      resourceAttributes: {verb: get, resource: pods, namespace: default}
- verb: create
  object:
    apiVersion: authorization.k8s.io/v1
    kind: SubjectAccessReview
    spec: {user: ann}
- verb: create
  object:
    apiVersion: authorization.k8s.io/v1
    kind: SubjectAccessReview
    spec:
      user: ann
      resourceAttributes: {verb: impersonate, resource: users, namespace: default}
- verb: create
  as: {user: ann}
  object:
    apiVersion: authorization.k8s.io/v1
    kind: SubjectAccessReview
    spec:
      user: ann
      resourceAttributes: {verb: get, resource: pods, namespace: default}
- verb: create
  object:
    apiVersion: authorization.k8s.io/v1
    kind: LocalSubjectAccessReview
    metadata: {namespace: default}
    spec:
      user: ann
      resourceAttributes: {verb: get, resource: pods, namespace: default}
- verb: create
  object:
    apiVersion: authorization.k8s.io/v1
    kind: LocalSubjectAccessReview
    metadata: {namespace: default}
    spec:
      user: ann
      resourceAttributes: {verb: get, resource: pods, namespace: other}
- verb: create
  as: {user: ann}
  object:
    apiVersion: authorization.k8s.io/v1
    kind: SelfSubjectAccessReview
    spec:
      resourceAttributes: {verb: list, resource: pods, namespace: default}
- verb: create
  as: {user: bob}
  object:
    apiVersion: authorization.k8s.io/v1
    kind: SelfSubjectAccessReview
    spec:
      resourceAttributes: {verb: list, resource: pods, namespace: default}
- verb: create
  as: {user: ann}
  object:
    apiVersion: authorization.k8s.io/v1
    kind: SelfSubjectRulesReview
    spec: {}
- verb: create
  object: {apiVersion: authentication.k8s.io/v1, kind: SelfSubjectReview}
- verb: create
  as:
    user: ann
    groups: [dev]
  object: {apiVersion: authentication.k8s.io/v1, kind: SelfSubjectReview}
- verb: create
  as: {user: 'system:serviceaccount:default:robot'}
  object: {apiVersion: authentication.k8s.io/v1, kind: SelfSubjectReview}
- verb: create
  as: {user: 'system:anonymous'}
  object: {apiVersion: authentication.k8s.io/v1, kind: SelfSubjectReview}
- verb: get
  as: {user: ann}
  object:
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: mine}
- verb: get
  as: {user: ann}
  object:
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: theirs}
- verb: list
  as: {user: ann}
  object: {apiVersion: v1, kind: ConfigMap}
- verb: list
  fieldSelector: metadata.name=mine
  as: {user: ann}
  object: {apiVersion: v1, kind: ConfigMap}
- verb: apply
  as: {user: ann}
  object:
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: mine}
    data: {a: b}
- verb: delete
  object:
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: mine}
- verb: apply
  as: {user: ann}
  object:
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: mine}
    data: {a: b}
- verb: create
  as: {user: 'system:serviceaccount:default:robot'}
  object:
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: x}
    data: {}
- verb: create
  as: {user: ann}
  object:
    apiVersion: v1
    kind: Namespace
    metadata: {name: x}
- verb: get
  as: {user: 'system:anonymous'}
  object:
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: theirs}
- verb: get
  as:
    user: ann
    groups: ['system:masters']
  object:
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: theirs}
- verb: get
  as:
    user: ''
    groups: [dev]
  object:
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: theirs}
