about: A label is not quoted.
before: |
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: settings, labels: {a: b}}
  data: {a: b}
after: |
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: settings, labels: {a: b, version: 1}}
  data: {a: b}
