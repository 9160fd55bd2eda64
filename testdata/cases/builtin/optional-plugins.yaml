about: Plugins that are off by default, and users who are nodes or service accounts.
serverFlags: --enable-admission-plugins=NodeRestriction,PodNodeSelector,PodTolerationRestriction,ExtendedResourceToleration,OwnerReferencesPermissionEnforcement,LimitPodHardAntiAffinityTopology,ServiceAccount --disable-admission-plugins=DefaultTolerationSeconds,NamespaceLifecycle
setup:
- apiVersion: v1
  kind: Namespace
  metadata:
    name: team
    annotations:
      scheduler.alpha.kubernetes.io/node-selector: pool=team
      scheduler.alpha.kubernetes.io/defaultTolerations: '[{"key": "team", "operator": "Exists"}]'
- {apiVersion: v1, kind: ServiceAccount, metadata: {name: default, namespace: team}, automountServiceAccountToken: false, imagePullSecrets: [{name: pull}]}
- {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: writer}, rules: [{apiGroups: ["", coordination.k8s.io], resources: [pods, pods/status, nodes, configmaps, leases], verbs: [create, patch, get]}]}
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRoleBinding
  metadata: {name: writer}
  roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: writer}
  subjects: [{kind: Group, name: "system:nodes"}, {kind: Group, name: "system:serviceaccounts:team"}]
steps:
- {verb: create, object: {apiVersion: v1, kind: Pod, metadata: {name: gpu, namespace: team}, spec: {containers: [{name: c, image: i, resources: {limits: {example.com/gpu: 1}}}]}}}
- {verb: create, object: {apiVersion: v1, kind: Pod, metadata: {name: other, namespace: team}, spec: {nodeSelector: {pool: other}, containers: [{name: c, image: i}]}}}
- verb: create
  object:
    apiVersion: v1
    kind: Pod
    metadata: {name: spread, namespace: team}
    spec: {affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: zone}]}}, containers: [{name: c, image: i}]}
- {verb: create, object: {apiVersion: v1, kind: ConfigMap, metadata: {name: c, namespace: nowhere}}}
- {verb: create, object: {apiVersion: v1, kind: Pod, metadata: {name: p, namespace: nowhere}, spec: {containers: [{name: c, image: i}]}}}
- {verb: create, as: &node {user: "system:node:n1", groups: ["system:nodes"]}, object: {apiVersion: v1, kind: Node, metadata: {name: n1}}}
- {verb: create, as: *node, object: {apiVersion: v1, kind: Node, metadata: {name: n2}}}
- {verb: patch, as: *node, patchType: merge, patch: {metadata: {labels: {node-restriction.kubernetes.io/a: b}}}, object: {apiVersion: v1, kind: Node, metadata: {name: n1}}}
- {verb: patch, as: *node, patchType: merge, subresource: status, patch: {status: {phase: Running}}, object: {apiVersion: v1, kind: Pod, metadata: {name: gpu, namespace: team}}}
- {verb: create, as: *node, object: {apiVersion: coordination.k8s.io/v1, kind: Lease, metadata: {name: n2, namespace: kube-node-lease}}}
- {verb: create, as: &account {user: "system:serviceaccount:team:robot"}, object: {apiVersion: v1, kind: ConfigMap, metadata: {name: c, namespace: team}}}
- {verb: patch, as: *account, patchType: merge, patch: {metadata: {ownerReferences: [{apiVersion: v1, kind: Node, name: n1, uid: "1"}]}}, object: &c {apiVersion: v1, kind: ConfigMap, metadata: {name: c, namespace: team}}}
- {verb: create, as: *account, object: {apiVersion: v1, kind: ConfigMap, metadata: {name: d, namespace: team, ownerReferences: [{apiVersion: example.com/v1, kind: Ghost, name: g, uid: "1", blockOwnerDeletion: true}]}}}
- {verb: delete, as: *account, object: *c}
- {verb: get, as: {user: "system:anonymous"}, object: *c}
- {verb: create, as: *account, object: {apiVersion: authentication.k8s.io/v1, kind: SelfSubjectReview, metadata: {}}}
- {verb: delete, object: {apiVersion: v1, kind: Namespace, metadata: {name: kube-public}}}
