about: A changed Deployment has had a container injected.
before: |
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: web, labels: {rule: inject}}
  spec:
    selector: {matchLabels: {app: web}}
    template:
      metadata: {labels: {app: web}}
      spec:
        containers: [{name: web, image: web}]
after: |
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: web, labels: {rule: inject}}
  spec:
    selector: {matchLabels: {app: web}}
    template:
      metadata: {labels: {app: web}}
      spec:
        containers: [{name: web, image: next}]
