about: A template leaves the labels, the annotations and the data empty.
before: |
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: settings, labels: {a: b}}
  data: {a: b}
after: |
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: settings, labels: null, annotations: null}
  data:
