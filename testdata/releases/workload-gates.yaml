about: The gates of workloads and autoscalers whose default changed, each named by its object.
steps:
- verb: create
  object: {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: max-unavailable}, spec: {selector: {matchLabels: {a: b}},
    updateStrategy: {type: RollingUpdate, rollingUpdate: {maxUnavailable: 2}}, template: &template {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}]}}}}
- verb: create
  object: &deployment {apiVersion: apps/v1, kind: Deployment, metadata: {name: terminating-replicas}, spec: {selector: {matchLabels: {a: b}}, template: *template}}
- {verb: patch, subresource: status, object: *deployment, patchType: merge, patch: {status: {terminatingReplicas: 1}}}
- verb: create
  object: &job {apiVersion: batch/v1, kind: Job, metadata: {name: mutable-when-suspended}, spec: {suspend: true, template: {spec: {restartPolicy: Never, containers: [{name: c, image: i}]}}}}
- {verb: patch, object: *job, patchType: strategic, patch: {spec: {template: {spec: {containers: [{name: c, resources: {requests: {cpu: 1}}}]}}}}}
- verb: patch
  subresource: status
  object: *job
  patchType: merge
  patch: {status: {startTime: "2020-01-01T00:00:00Z", conditions: [{type: Suspended, status: "True"}]}}
- {verb: patch, object: *job, patchType: merge, patch: {spec: {template: {spec: {nodeSelector: {a: b}}}}}}
- verb: create
  object: &tolerance {apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: tolerance-and-generation},
    spec: {maxReplicas: 3, scaleTargetRef: &target {apiVersion: apps/v1, kind: Deployment, name: web}, behavior: {scaleUp: {tolerance: 50m}}}}
- {verb: patch, object: *tolerance, patchType: merge, patch: {spec: {maxReplicas: 4}}}
- verb: create
  object: {apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: scale-to-zero}, spec: {minReplicas: 0, maxReplicas: 3, scaleTargetRef: *target,
    metrics: [{type: External, external: {metric: {name: queue}, target: {type: Value, value: 1}}}]}}
