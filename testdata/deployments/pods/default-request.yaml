about: A LimitRange gives the request that is charged.
cluster: |
  apiVersion: v1
  kind: ResourceQuota
  metadata: {name: quota}
  spec: {hard: {cpu: 1}}
  ---
  apiVersion: v1
  kind: LimitRange
  metadata: {name: limits}
  spec: {limits: [{type: Container, default: {cpu: 400m}}]}
before: |
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: web}
  spec:
    replicas: 2
    selector: {matchLabels: {app: web}}
    template:
      metadata: {labels: {app: web}}
      spec:
        containers: [{name: web, image: a}]
after: |
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: web}
  spec:
    replicas: 3
    selector: {matchLabels: {app: web}}
    template:
      metadata: {labels: {app: web}}
      spec:
        containers: [{name: web, image: a}]
