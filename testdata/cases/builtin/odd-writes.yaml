about: Writes to built-in kinds that people get wrong, or seldom make.
setup:
- {apiVersion: v1, kind: Namespace, metadata: {name: odd}}
steps:
- {verb: create, object: {apiVersion: v1, kind: Secret, metadata: {name: s, namespace: odd}, immutable: true, stringData: {a: b}, data: {a: eA==}}}
- {verb: patch, patchType: strategic, patch: {stringData: {c: d}}, object: {apiVersion: v1, kind: Secret, metadata: {name: s, namespace: odd}}}
- {verb: create, object: {apiVersion: v1, kind: Secret, metadata: {name: t, namespace: odd}, data: {a: "not base64!"}}}
- {verb: create, object: {apiVersion: v1, kind: Secret, metadata: {name: tls, namespace: odd}, type: kubernetes.io/tls, stringData: {tls.crt: x, tls.key: "y"}}}
- {verb: apply, object: {apiVersion: v1, kind: Secret, metadata: {name: u, namespace: odd}, stringData: {a: b}}}
- {verb: create, object: {apiVersion: v1, kind: ConfigMap, metadata: {name: c, namespace: odd}, data: {port: 80}}}
- {verb: create, object: {apiVersion: v1, kind: ConfigMap, metadata: {name: c, namespace: odd, resourceVersion: "5"}}}
- {verb: create, object: {apiVersion: v1, kind: ConfigMap, metadata: {name: c, namespace: odd, finalizers: [plain]}}}
- {verb: create, object: {apiVersion: v1, kind: ConfigMap, metadata: {name: c, namespace: odd, labels: {a: null}, annotations: {b: null}}}}
- {verb: delete, body: {kind: DeleteOptions, apiVersion: v1, propagationPolicy: Foreground}, object: {apiVersion: v1, kind: ConfigMap, metadata: {name: c, namespace: odd}}}
- {verb: delete, body: {kind: DeleteOptions, apiVersion: v1, propagationPolicy: Orphan}, object: {apiVersion: v1, kind: ConfigMap, metadata: {name: c, namespace: odd}}}
- {verb: patch, patchType: strategic, patch: {metadata: {$deleteFromPrimitiveList/finalizers: [orphan]}}, object: {apiVersion: v1, kind: ConfigMap, metadata: {name: c, namespace: odd}}}
- {verb: update, object: {apiVersion: coordination.k8s.io/v1, kind: Lease, metadata: {name: made-by-update, namespace: odd}, spec: {holderIdentity: a}}}
- {verb: update, object: {apiVersion: v1, kind: Endpoints, metadata: {name: e, namespace: odd}, subsets: [{addresses: [{ip: 10.1.1.2}, {ip: 10.1.1.1}], ports: [{port: 80}]}]}}
- {verb: create, object: {apiVersion: v1, kind: Service, metadata: {name: six, namespace: odd}, spec: {ipFamilies: [IPv6], ports: [{port: 80}]}}}
- {verb: create, object: {apiVersion: v1, kind: Service, metadata: {name: dual, namespace: odd}, spec: {ipFamilyPolicy: RequireDualStack, ports: [{port: 80}]}}}
- {verb: create, object: {apiVersion: v1, kind: Service, metadata: {name: headless, namespace: odd}, spec: {clusterIP: None}}}
- {verb: apply, object: {apiVersion: v1, kind: Service, metadata: {name: applied, namespace: odd}, spec: {clusterIP: 10.0.0.77, type: NodePort, ports: [{port: 80, nodePort: 30077}]}}}
- {verb: apply, object: {apiVersion: v1, kind: Service, metadata: {name: applied, namespace: odd}, spec: {type: ExternalName, externalName: example.com}}}
- {verb: create, dryRun: true, object: {apiVersion: v1, kind: Service, metadata: {name: reuse, namespace: odd}, spec: {clusterIP: 10.0.0.77, type: NodePort, ports: [{port: 80, nodePort: 30077}]}}}
- verb: apply
  object: &web
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web, namespace: odd}
    spec:
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec:
          nodeSelector: {beta.kubernetes.io/os: linux}
          containers: [{name: c, image: i, resources: {limits: {cpu: 0.5, memory: 1.5Gi}, requests: {memory: 100m}}}]
- {verb: patch, patchType: merge, patch: {spec: {strategy: {type: Recreate}}}, object: &name {apiVersion: apps/v1, kind: Deployment, metadata: {name: web, namespace: odd}}}
- {verb: patch, patchType: strategic, patch: {spec: {strategy: {$retainKeys: [type], type: Recreate}}}, object: *name}
- {verb: patch, patchType: strategic, patch: {spec: {template: {spec: {containers: [{image: nameless}]}}}}, object: *name}
- {verb: patch, patchType: strategic, fieldValidation: Strict, patch: {spec: {replicaz: 2}}, object: *name}
- {verb: patch, patchType: merge, patch: {spec: {replicas: two}}, object: *name}
- {verb: patch, patchType: json, patch: [{op: test, path: /spec/replicas, value: 9}], object: *name}
- {verb: patch, patchType: merge, subresource: scale, fieldManager: autoscaler, patch: {spec: {replicas: 4}}, object: *name}
- {verb: apply, subresource: scale, fieldManager: other, body: {apiVersion: autoscaling/v1, kind: Scale, metadata: {name: web, namespace: odd}, spec: {replicas: 5}}, object: *name}
- {verb: apply, object: *web}
- {verb: patch, patchType: merge, patch: {metadata: {managedFields: [{}]}}, object: *name}
- {verb: apply, object: *web}
- verb: create
  object:
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata: {name: h, namespace: odd}
    spec:
      scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
      maxReplicas: 3
      behavior: {scaleDown: {stabilizationWindowSeconds: 5}}
      metrics: [{type: Resource, resource: {name: memory, target: {type: Utilization, averageUtilization: 50}}}]
- {verb: get, object: &hpa {apiVersion: autoscaling/v1, kind: HorizontalPodAutoscaler, metadata: {name: h, namespace: odd}}}
- {verb: patch, patchType: merge, fieldManager: old, patch: {spec: {maxReplicas: 4}}, object: *hpa}
- {verb: apply, object: {apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: h, namespace: odd}, spec: {maxReplicas: 5}}}
- {verb: create, object: {apiVersion: v1, kind: Event, metadata: {name: ev, namespace: odd}, involvedObject: {kind: Pod, name: p, namespace: odd}, message: m, count: 2}}
- {verb: get, object: {apiVersion: events.k8s.io/v1, kind: Event, metadata: {name: ev, namespace: odd}}}
- {verb: patch, patchType: merge, patch: {note: other}, object: {apiVersion: events.k8s.io/v1, kind: Event, metadata: {name: ev, namespace: odd}}}
- {verb: create, object: {apiVersion: v1, kind: ReplicationController, metadata: {name: rc, namespace: odd}, spec: {template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}]}}}}}
- {verb: delete, object: {apiVersion: v1, kind: ReplicationController, metadata: {name: rc, namespace: odd}}}
- {verb: create, object: {apiVersion: batch/v1, kind: CronJob, metadata: {name: cj, namespace: odd}, spec: {schedule: "@hourly", timeZone: Mars/Olympus, jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: c, image: i}]}}}}}}}
- {verb: create, object: {apiVersion: batch/v1, kind: CronJob, metadata: {name: cj, namespace: odd}, spec: {schedule: "@hourly", timeZone: UTC, jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: c, image: i}]}}}}}}}
- {verb: create, object: {apiVersion: v1, kind: Node, metadata: {name: n1}, status: {capacity: {cpu: "2"}}}}
- {verb: create, object: {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: system-mine}, value: 1}}
- {verb: delete, object: {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: system-node-critical}}}
- {verb: delete, object: {apiVersion: v1, kind: Namespace, metadata: {name: kube-public}}}
- {verb: create, object: {apiVersion: v1, kind: Pod, metadata: {name: rt, namespace: odd}, spec: {runtimeClassName: missing, containers: [{name: c, image: i}]}}}
- {verb: create, object: {apiVersion: v1, kind: Pod, metadata: {name: bound, namespace: odd}, spec: {nodeName: n1, containers: [{name: c, image: i}]}}}
- {verb: delete, body: {kind: DeleteOptions, apiVersion: v1, gracePeriodSeconds: 10}, dryRun: true, object: &bound {apiVersion: v1, kind: Pod, metadata: {name: bound, namespace: odd}}}
- {verb: delete, body: {kind: DeleteOptions, apiVersion: v1, preconditions: {resourceVersion: "1"}, gracePeriodSeconds: 0, propagationPolicy: Sideways}, object: *bound}
- {verb: delete, body: {kind: DeleteOptions, apiVersion: v1, gracePeriodSeconds: 0}, object: *bound}
