about: An unchanged Job has had a container injected.
before: |
  apiVersion: batch/v1
  kind: Job
  metadata: {name: migrate, labels: {rule: inject}}
  spec:
    template:
      spec: {restartPolicy: Never, containers: [{name: migrate, image: a}]}
after: |
  apiVersion: batch/v1
  kind: Job
  metadata: {name: migrate, labels: {rule: inject}}
  spec:
    template:
      spec: {restartPolicy: Never, containers: [{name: migrate, image: a}]}
