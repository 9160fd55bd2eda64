needs:
- apiVersion: v1
  kind: Pod
  metadata: {name: unbound}
  spec:
    containers:
    - {name: app, image: 'app:1'}
valid:
  apiVersion: v1
  kind: Binding
  metadata: {name: unbound}
  target: {kind: Node, name: node-1}
invalid:
  target: {kind: Service}
---
valid:
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: sample}
  data: {a: b}
invalid:
  data: {bad key: c}
update:
  data: {c: d}
---
valid:
  apiVersion: v1
  kind: Endpoints
  metadata: {name: sample}
  subsets:
  - addresses:
    - {ip: 10.1.0.1}
    ports:
    - {port: 80}
invalid:
  subsets:
  - addresses:
    - {ip: nonsense}
update:
  subsets:
  - addresses:
    - {ip: 10.1.0.2}
    ports:
    - {port: 81}
---
valid:
  apiVersion: v1
  kind: Event
  metadata: {name: sample}
  involvedObject: {kind: Pod, name: web, namespace: default}
  reason: Started
  count: 1
invalid:
  involvedObject: {namespace: other}
update: {count: 2}
---
valid:
  apiVersion: v1
  kind: LimitRange
  metadata: {name: sample, namespace: limited}
  spec:
    limits:
    - type: Container
      max: {cpu: '2'}
invalid:
  spec:
    limits:
    - type: Container
      min: {cpu: '3'}
      max: {cpu: '2'}
update:
  spec:
    limits:
    - type: Container
      min: {cpu: 100m}
needs:
- apiVersion: v1
  kind: Namespace
  metadata: {name: limited}
---
valid:
  apiVersion: v1
  kind: Namespace
  metadata: {name: sample}
invalid:
  metadata:
    labels: {pod-security.kubernetes.io/enforce: lax}
update:
  metadata:
    labels: {team: a}
---
valid:
  apiVersion: v1
  kind: Node
  metadata: {name: sample}
  spec: {podCIDR: 10.1.0.0/24}
  status:
    capacity: {cpu: '2'}
invalid:
  spec:
    taints:
    - {key: a, effect: Never}
update:
  spec: {unschedulable: true}
---
valid:
  apiVersion: v1
  kind: PersistentVolumeClaim
  metadata: {name: sample}
  spec:
    accessModes: [ReadWriteOnce]
    resources:
      requests: {storage: 1Gi}
invalid:
  spec:
    accessModes: [Sometimes]
update:
  spec: {volumeName: disk}
---
readsClock: true
valid:
  apiVersion: v1
  kind: PersistentVolume
  metadata: {name: sample}
  spec:
    accessModes: [ReadWriteOnce]
    capacity: {storage: 1Gi}
    hostPath: {path: /data}
invalid:
  spec:
    hostPath: {path: /data/../etc}
update:
  spec: {persistentVolumeReclaimPolicy: Delete}
---
valid:
  apiVersion: v1
  kind: Pod
  metadata: {name: sample}
  spec:
    containers:
    - name: app
      image: app:1
      ports:
      - {containerPort: 80}
invalid:
  spec: {activeDeadlineSeconds: 0}
update:
  spec: {activeDeadlineSeconds: 60}
---
valid:
  apiVersion: v1
  kind: PodTemplate
  metadata: {name: sample}
  template:
    metadata:
      labels: {app: web}
    spec:
      containers:
      - name: app
        image: app:1
        ports:
        - {containerPort: 80}
invalid:
  template:
    spec: {dnsPolicy: Guess}
update:
  template:
    spec: {hostname: web}
---
valid:
  apiVersion: v1
  kind: ReplicationController
  metadata: {name: sample}
  spec:
    template:
      metadata:
        labels: {app: web}
      spec:
        containers:
        - name: app
          image: app:1
          ports:
          - {containerPort: 80}
invalid:
  spec: {replicas: -1}
update:
  spec: {replicas: 3}
---
needs:
- apiVersion: v1
  kind: Namespace
  metadata: {name: metered}
valid:
  apiVersion: v1
  kind: ResourceQuota
  metadata: {name: sample, namespace: metered}
  spec:
    hard: {pods: '2'}
invalid:
  spec:
    hard: {pods: '-1'}
update:
  spec:
    hard: {requests.cpu: 1500m}
---
valid:
  apiVersion: v1
  kind: Secret
  metadata: {name: sample}
  stringData: {a: b}
invalid: {type: kubernetes.io/tls}
update:
  stringData: {c: d}
---
valid:
  apiVersion: v1
  kind: ServiceAccount
  metadata: {name: sample}
invalid:
  metadata:
    annotations: {bad key: a}
update: {automountServiceAccountToken: false}
---
valid:
  apiVersion: v1
  kind: Service
  metadata: {name: sample}
  spec:
    clusterIP: 10.0.0.50
    ports:
    - {port: 80}
invalid:
  spec:
    ports:
    - {port: 70000}
update:
  spec: {sessionAffinity: ClientIP}
---
valid:
  apiVersion: events.k8s.io/v1
  kind: Event
  metadata: {name: sample}
  eventTime: '2020-01-01T00:00:00.000000Z'
  reportingController: example.com/test
  reportingInstance: a
  action: Start
  reason: Started
  type: Normal
  regarding: {kind: Pod, name: web, namespace: default}
invalid: {type: Odd}
update:
  series: {count: 2, lastObservedTime: '2020-01-01T00:01:00.000000Z'}
---
valid:
  apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata: {name: sample}
  spec: {holderIdentity: a, leaseDurationSeconds: 10}
invalid:
  spec: {leaseDurationSeconds: 0}
update:
  spec: {holderIdentity: b}
