about: An immutable ConfigMap changes.
before: |
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: settings}
  data: {a: b}
  immutable: true
after: |
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: settings}
  data: {a: c}
  immutable: true
