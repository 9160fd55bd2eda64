about: A bare Pod with a toleration changes its image.
before: |
  apiVersion: v1
  kind: Pod
  metadata: {name: web}
  spec: {tolerations: [{key: gpu, operator: Exists}], containers: [{name: web, image: web}]}
after: |
  apiVersion: v1
  kind: Pod
  metadata: {name: web}
  spec: {tolerations: [{key: gpu, operator: Exists}], containers: [{name: web, image: next}]}
