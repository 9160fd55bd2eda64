about: Default plugins and policies whose verdict depends on other objects.
setup:
- {apiVersion: v1, kind: Namespace, metadata: {name: team}}
- {apiVersion: networking.k8s.io/v1, kind: IngressClass, metadata: {name: edge, annotations: {ingressclass.kubernetes.io/is-default-class: "true"}}, spec: {controller: example.com/edge}}
- {apiVersion: node.k8s.io/v1, kind: RuntimeClass, metadata: {name: boxed}, handler: boxed, overhead: {podFixed: {cpu: 250m}}, scheduling: {nodeSelector: {boxed: "yes"}}}
- {apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: fixed}, provisioner: example.com/p}
- {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: usual}, value: 5, globalDefault: true}
- {apiVersion: v1, kind: Node, metadata: {name: n1, labels: {topology.kubernetes.io/zone: z1}}}
- {apiVersion: v1, kind: LimitRange, metadata: {name: claims, namespace: team}, spec: {limits: [{type: PersistentVolumeClaim, max: {storage: 5Gi}}]}}
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {name: pools.example.com}
  spec:
    group: example.com
    scope: Namespaced
    names: {kind: Pool, plural: pools}
    versions:
    - {name: v1, served: true, storage: true, schema: &open {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}
    - {name: v2, served: true, storage: false, schema: *open}
- {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: doer}, rules: [{apiGroups: [certificates.k8s.io, example.com], resources: ["certificatesigningrequests", "certificatesigningrequests/approval", pools], verbs: ["*"]}]}
- {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRoleBinding, metadata: {name: doer}, roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: doer}, subjects: [{kind: Group, name: doers}]}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicy
  metadata: {name: pools}
  spec:
    paramKind: {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass}
    matchConstraints:
      resourceRules: [{apiGroups: [example.com], apiVersions: [v1], operations: [CREATE], resources: [pools]}]
    validations:
    - {expression: object.spec.size <= params.value, messageExpression: "object.apiVersion + ' as ' + request.requestKind.version"}
    - {expression: "authorizer.requestResource.check('grow').allowed()", reason: Forbidden}
    - {expression: "authorizer.serviceAccount('kube-system', 'job-controller').group('').resource('pods').namespace('team').check('create').allowed()"}
    - {expression: "object.spec.size < 3 || authorizer.path('/metrics').check('get').allowed()", reason: RequestEntityTooLarge}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicyBinding
  metadata: {name: pools}
  spec: {policyName: pools, validationActions: [Deny], paramRef: {name: usual, parameterNotFoundAction: Deny}}
- apiVersion: admissionregistration.k8s.io/v1
  kind: MutatingAdmissionPolicy
  metadata: {name: mark}
  spec:
    reinvocationPolicy: Never
    matchConstraints:
      resourceRules:
      - {apiGroups: [example.com], apiVersions: [v2], operations: [CREATE], resources: [pools]}
      - {apiGroups: [apiextensions.k8s.io], apiVersions: [v1], operations: [CREATE], resources: [customresourcedefinitions]}
    mutations:
    - patchType: ApplyConfiguration
      applyConfiguration: {expression: "Object{metadata: Object.metadata{labels: {'seen-as': request.kind.version}}}"}
- {apiVersion: admissionregistration.k8s.io/v1, kind: MutatingAdmissionPolicyBinding, metadata: {name: mark}, spec: {policyName: mark}}
steps:
- {verb: create, object: {apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: i, namespace: team}, spec: {defaultBackend: {service: {name: s, port: {number: 80}}}}}}
- {verb: create, object: {apiVersion: v1, kind: Pod, metadata: {name: p, namespace: team}, spec: {runtimeClassName: boxed, nodeName: n1, hostNetwork: true, containers: [{name: c, image: i}]}}}
- {verb: create, object: {apiVersion: v1, kind: Pod, metadata: {name: q, namespace: team}, spec: {runtimeClassName: boxed, nodeSelector: {boxed: "no"}, containers: [{name: c, image: i}]}}}
- {verb: create, object: {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: second}, value: 6, globalDefault: true}}
- {verb: patch, patchType: merge, dryRun: true, patch: {metadata: {labels: {pod-security.kubernetes.io/enforce: baseline}}}, object: &team {apiVersion: v1, kind: Namespace, metadata: {name: team}}}
- {verb: patch, patchType: merge, patch: {metadata: {labels: {pod-security.kubernetes.io/enforce: strict}}}, object: *team}
- {verb: create, object: {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: big, namespace: team}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 6Gi}}}}}
- {verb: create, object: {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: c, namespace: team}, spec: {storageClassName: fixed, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}}
- {verb: patch, patchType: merge, subresource: status, patch: {status: {phase: Bound}}, object: &claim {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: c, namespace: team}}}
- {verb: patch, patchType: merge, patch: {spec: {resources: {requests: {storage: 2Gi}}}}, object: *claim}
- {verb: delete, object: *claim}
- {verb: create, object: {apiVersion: example.com/v1, kind: Pool, metadata: {name: a, namespace: team}, spec: {size: 1}}}
- {verb: create, object: {apiVersion: example.com/v2, kind: Pool, metadata: {name: b, namespace: team}, spec: {size: 9}}}
- {verb: create, as: &doer {user: ada, groups: [doers]}, object: {apiVersion: example.com/v2, kind: Pool, metadata: {name: c, namespace: team}, spec: {size: 4}}}
- {verb: apply, as: *doer, object: {apiVersion: example.com/v2, kind: Pool, metadata: {name: d, namespace: team}, spec: {size: 2}}}
- {verb: create, object: {apiVersion: v1, kind: ResourceQuota, metadata: {name: q, namespace: team}, spec: {hard: {count/pools.example.com: "3", services.nodeports: "1"}}}}
- verb: patch
  patchType: merge
  subresource: status
  patch: {status: {hard: {count/pools.example.com: "3", services.nodeports: "1"}, used: {count/pools.example.com: "2", services.nodeports: "0"}}}
  object: {apiVersion: v1, kind: ResourceQuota, metadata: {name: q, namespace: team}}
- {verb: create, object: {apiVersion: v1, kind: Namespace, metadata: {name: settle}}}
- {verb: create, object: {apiVersion: example.com/v1, kind: Pool, metadata: {name: e, namespace: team}, spec: {size: 1}}}
- {verb: create, object: {apiVersion: example.com/v2, kind: Pool, metadata: {name: f, namespace: team}, spec: {size: 1}}}
- {verb: create, object: {apiVersion: v1, kind: Service, metadata: {name: s, namespace: team}, spec: {type: NodePort, ports: [{name: a, port: 1}, {name: b, port: 2}]}}}
- {verb: get, object: {apiVersion: v1, kind: ResourceQuota, metadata: {name: q, namespace: team}}}
- verb: create
  dryRun: true
  object:
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata: {name: tanks.example.com}
    spec: {group: example.com, scope: Cluster, names: {kind: Tank, plural: tanks}, versions: [{name: v1, served: true, storage: true, schema: *open}]}
- {verb: delete, object: {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: usual}}}
- {verb: create, object: {apiVersion: example.com/v1, kind: Pool, metadata: {name: g, namespace: default}, spec: {size: 1}}}
