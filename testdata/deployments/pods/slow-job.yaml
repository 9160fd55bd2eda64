about: Only two of a Job's three Pods fit at once.
cluster: |
  apiVersion: v1
  kind: ResourceQuota
  metadata: {name: quota}
  spec: {hard: {pods: 2}}
before: |
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: settings}
  data: {a: b}
after: |
  apiVersion: batch/v1
  kind: Job
  metadata: {name: migrate}
  spec:
    parallelism: 3
    completions: 3
    template:
      spec: {restartPolicy: Never, containers: [{name: migrate, image: a}]}
