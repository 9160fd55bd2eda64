about: Quotas with scopes, on Services, claims and resizes, beside LimitRanges of every type. Creating a Namespace lets a real server catch up.
setup:
- {apiVersion: v1, kind: Namespace, metadata: {name: team}}
- {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: high}, value: 1000, preemptionPolicy: Never}
- {apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: fast}, provisioner: example.com/disk, allowVolumeExpansion: true}
- apiVersion: v1
  kind: LimitRange
  metadata: {name: limits, namespace: team}
  spec:
    limits:
    - {type: Container, max: {cpu: "4"}, default: {cpu: "1"}, defaultRequest: {cpu: 500m}, maxLimitRequestRatio: {cpu: "4"}}
    - {type: Pod, max: {cpu: "5"}}
    - {type: PersistentVolumeClaim, min: {storage: 1Gi}, max: {storage: 8Gi}}
- &general {apiVersion: v1, kind: ResourceQuota, metadata: {name: general, namespace: team}, spec: {hard: &hard {requests.cpu: "2", services.nodeports: "2", services.loadbalancers: "0", fast.storageclass.storage.k8s.io/requests.storage: 4Gi, count/deployments.apps: "0", secrets: "1"}}}
- &urgent {apiVersion: v1, kind: ResourceQuota, metadata: {name: urgent, namespace: team}, spec: {hard: {pods: "0"}, scopeSelector: {matchExpressions: [{scopeName: PriorityClass, operator: In, values: [high]}]}}}
- &short {apiVersion: v1, kind: ResourceQuota, metadata: {name: short, namespace: team}, spec: {hard: {pods: "0"}, scopes: [Terminating]}}
steps:
- {verb: patch, patchType: merge, subresource: status, object: *general, patch: {status: {hard: *hard, used: {requests.cpu: "0", services.nodeports: "0", services.loadbalancers: "0", fast.storageclass.storage.k8s.io/requests.storage: "0", count/deployments.apps: "0"}}}}
- {verb: patch, patchType: merge, subresource: status, object: *urgent, patch: &none {status: {hard: {pods: "0"}, used: {pods: "0"}}}}
- {verb: patch, patchType: merge, subresource: status, object: *short, patch: *none}
- {verb: create, object: {apiVersion: v1, kind: Namespace, metadata: {name: pause-1}}}
- {verb: create, object: {apiVersion: v1, kind: Secret, metadata: {name: usage-unknown, namespace: team}}}
- {verb: create, object: {apiVersion: v1, kind: Pod, metadata: {name: urgent, namespace: team}, spec: {priorityClassName: high, containers: &one [{name: a, image: a}]}}}
- {verb: create, object: {apiVersion: v1, kind: Pod, metadata: {name: short, namespace: team}, spec: {activeDeadlineSeconds: 5, containers: *one}}}
- {verb: create, object: {apiVersion: v1, kind: Pod, metadata: {name: ratio, namespace: team}, spec: {containers: [{name: a, image: a, resources: {requests: {cpu: 100m}}}]}}}
- {verb: create, object: {apiVersion: v1, kind: Pod, metadata: {name: sum, namespace: team}, spec: {containers: [{name: a, image: a, resources: &big {limits: {cpu: "3"}}}, {name: b, image: a, resources: *big}]}}}
- {verb: create, object: {apiVersion: v1, kind: Pod, metadata: {name: sidecar, namespace: team}, spec: {containers: *one, initContainers: [{name: b, image: a, restartPolicy: Always, resources: {limits: {cpu: "2"}}}]}}}
- {verb: create, object: {apiVersion: v1, kind: Pod, metadata: {name: whole, namespace: team}, spec: {containers: *one, resources: *big}}}
- {verb: create, object: &web {apiVersion: v1, kind: Pod, metadata: {name: web, namespace: team}, spec: {containers: *one}}}
- {verb: create, object: {apiVersion: v1, kind: Namespace, metadata: {name: pause-2}}}
- {verb: patch, patchType: merge, object: *web, patch: {spec: {activeDeadlineSeconds: 5}}}
- {verb: patch, patchType: strategic, subresource: resize, object: *web, patch: {spec: {containers: [{name: a, resources: {requests: {cpu: "3"}, limits: {cpu: "4"}}}]}}}
- {verb: patch, patchType: strategic, subresource: resize, object: *web, patch: {spec: {containers: [{name: a, resources: {limits: {cpu: "5"}}}]}}}
- {verb: create, object: &ports {apiVersion: v1, kind: Service, metadata: {name: ports, namespace: team}, spec: {clusterIP: 10.0.0.40, ports: [{name: a, port: 1}, {name: b, port: 2}, {name: c, port: 3}]}}}
- {verb: patch, patchType: merge, object: *ports, patch: {spec: {type: NodePort}}}
- {verb: patch, patchType: merge, object: *ports, patch: {spec: {type: LoadBalancer, allocateLoadBalancerNodePorts: false}}}
- {verb: apply, object: {apiVersion: apps/v1, kind: Deployment, metadata: {name: web, namespace: team}, spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {containers: *one}}}}}
- {verb: create, object: {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: small, namespace: team}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Mi}}}}}
- {verb: create, object: &data {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data, namespace: team}, spec: {storageClassName: fast, accessModes: [ReadWriteOnce], resources: {requests: {storage: 2Gi}}}}}
- {verb: create, object: {apiVersion: v1, kind: Namespace, metadata: {name: pause-3}}}
- {verb: patch, patchType: merge, object: *data, patch: {spec: {resources: {requests: {storage: 3Gi}}}}}
- {verb: patch, patchType: merge, subresource: status, object: *data, patch: {status: {phase: Bound, capacity: {storage: 2Gi}}}}
- {verb: patch, patchType: merge, object: *data, patch: {spec: {resources: {requests: {storage: 5Gi}}}}}
- {verb: patch, patchType: merge, object: *data, patch: {spec: {resources: {requests: {storage: 9Gi}}}}}
- {verb: patch, patchType: merge, object: *data, patch: {spec: {resources: {requests: {storage: 4Gi}}}}}
- {verb: get, object: *general}
- {verb: delete, object: *data}
- {verb: delete, object: {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: system-node-critical}}}
- {verb: create, object: {apiVersion: v1, kind: Pod, metadata: {name: critical, namespace: default}, spec: {priorityClassName: system-node-critical, containers: *one}}}
- {verb: create, object: {apiVersion: v1, kind: Pod, metadata: {name: preempts, namespace: default}, spec: {priorityClassName: high, preemptionPolicy: PreemptLowerPriority, containers: *one}}}
