about: What changed for the built-in kinds without a gate.
steps:
- verb: create
  object: {apiVersion: v1, kind: Pod, metadata: {name: init-restart}, spec: {containers: [{name: c, image: i}],
    initContainers: [{name: first, image: i, resizePolicy: [{resourceName: cpu, restartPolicy: RestartContainer}]}]}}
- verb: create
  object: {apiVersion: apps/v1, kind: Deployment, metadata: {name: no-image-reference}, spec: {selector: {matchLabels: {a: b}},
    template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}], volumes: [{name: v, image: {}}]}}}}
- verb: create
  object: &job {apiVersion: batch/v1, kind: Job, metadata: {name: a-name-of-sixty-one-characters-which-leaves-room-for-one-digi},
    spec: {completionMode: Indexed, completions: 2, parallelism: 2, template: {spec: {restartPolicy: Never, containers: [{name: c, image: i}]}}}}
- {verb: patch, object: *job, patchType: merge, patch: {spec: {completions: 20, parallelism: 20}}}
- verb: create
  object: &set {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: db}, spec: {serviceName: db, selector: {matchLabels: {a: b}},
    template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}]}}}}
- {verb: patch, object: *set, patchType: merge, patch: {spec: {serviceName: other, podManagementPolicy: Parallel}}}
- {verb: create, object: &class {apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: fast}, provisioner: example.com/a}}
- {verb: patch, object: *class, patchType: merge, patch: {provisioner: example.com/b, parameters: {a: b}}}
- verb: create
  object: &binding {apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, metadata: {name: viewers}, roleRef: {kind: ClusterRole, name: view}}
- {verb: patch, object: *binding, patchType: merge, patch: {roleRef: {name: edit}}}
- verb: create
  object: {apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: none}, spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}}}
- verb: create
  object: {apiVersion: v1, kind: Service, metadata: {name: old-ways}, spec: {clusterIP: 10.0.0.9, ports: [{port: 80}], externalIPs: [192.0.2.1], trafficDistribution: PreferClose}}
- {verb: create, object: {apiVersion: v1, kind: ResourceQuota, metadata: {name: high-requests}, spec: {hard: {requests.cpu: 2, limits.cpu: 1}}}}
- verb: create
  object: {apiVersion: v1, kind: ConfigMap, metadata: {name: metadata, ownerReferences: [{apiVersion: "", kind: "", name: a, uid: b}],
    labels: {a/b/c: d, long: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}}}
- verb: create
  object: {apiVersion: v1, kind: Service, metadata: {name: metadata, labels: {a/b/c: d}}, spec: {clusterIP: None}}
