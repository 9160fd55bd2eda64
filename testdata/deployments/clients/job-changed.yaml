about: A Job's template is immutable.
before: |
  apiVersion: batch/v1
  kind: Job
  metadata: {name: migrate}
  spec:
    template:
      spec: {restartPolicy: Never, containers: [{name: migrate, image: a}]}
after: |
  apiVersion: batch/v1
  kind: Job
  metadata: {name: migrate}
  spec:
    template:
      spec: {restartPolicy: Never, containers: [{name: migrate, image: b}]}
