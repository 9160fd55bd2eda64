about: The manifest has a resourceVersion.
before: |
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: settings}
  data: {a: b}
after: |
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: settings, resourceVersion: "3"}
  data: {a: c}
