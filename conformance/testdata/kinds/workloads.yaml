valid:
  apiVersion: apps/v1
  kind: ControllerRevision
  metadata: {name: sample}
  revision: 1
  data: {a: b}
invalid: {revision: -1}
update: {revision: 2}
---
valid:
  apiVersion: apps/v1
  kind: DaemonSet
  metadata: {name: sample}
  spec:
    selector:
      matchLabels: {app: web}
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
  spec:
    updateStrategy:
      rollingUpdate: {maxUnavailable: 0}
update:
  spec: {minReadySeconds: 5}
---
valid:
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: sample}
  spec:
    selector:
      matchLabels: {app: web}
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
  spec:
    selector:
      matchLabels: {app: other}
update:
  spec: {replicas: 3}
---
valid:
  apiVersion: apps/v1
  kind: ReplicaSet
  metadata: {name: sample}
  spec:
    selector:
      matchLabels: {app: web}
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
  spec:
    template:
      spec: {restartPolicy: Never}
update:
  spec: {replicas: 3}
---
valid:
  apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: sample}
  spec:
    selector:
      matchLabels: {app: web}
    template:
      metadata:
        labels: {app: web}
      spec:
        containers:
        - name: app
          image: app:1
          ports:
          - {containerPort: 80}
    volumeClaimTemplates:
    - metadata: {name: data}
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 1Gi}
invalid:
  spec: {podManagementPolicy: Random}
update:
  spec: {replicas: 3}
---
valid:
  apiVersion: batch/v1
  kind: Job
  metadata: {name: sample}
  spec:
    template:
      spec:
        restartPolicy: Never
        containers:
        - name: app
          image: app:1
          ports:
          - {containerPort: 80}
invalid:
  spec: {backoffLimit: -1}
update:
  spec: {parallelism: 2}
---
valid:
  apiVersion: batch/v1
  kind: CronJob
  metadata: {name: sample}
  spec:
    schedule: 0 * * * *
    jobTemplate:
      spec:
        template:
          spec:
            restartPolicy: Never
            containers:
            - name: app
              image: app:1
              ports:
              - {containerPort: 80}
invalid:
  spec: {schedule: 61 * * * *}
update:
  spec: {timeZone: Etc/UTC}
---
valid:
  apiVersion: autoscaling/v1
  kind: HorizontalPodAutoscaler
  metadata: {name: sample}
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
    maxReplicas: 5
invalid:
  spec: {minReplicas: 9}
update:
  spec: {targetCPUUtilizationPercentage: 50}
---
valid:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: sample}
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
    maxReplicas: 5
invalid:
  spec:
    metrics:
    - {type: Pods}
update:
  spec:
    behavior:
      scaleDown: {stabilizationWindowSeconds: 60}
---
valid:
  apiVersion: policy/v1
  kind: PodDisruptionBudget
  metadata: {name: sample}
  spec:
    minAvailable: 1
    selector:
      matchLabels: {app: web}
invalid:
  spec: {maxUnavailable: 1}
update:
  spec: {minAvailable: 50%}
---
valid:
  apiVersion: scheduling.k8s.io/v1
  kind: PriorityClass
  metadata: {name: sample}
  value: 10
invalid: {value: 2000000000}
update: {description: ten}
---
valid:
  apiVersion: node.k8s.io/v1
  kind: RuntimeClass
  metadata: {name: sample}
  handler: runc
invalid: {handler: Not_A_Label}
update:
  overhead:
    podFixed: {cpu: 100m}
