about: A List loses all its items.
before: |
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: settings}
  data: {a: b}
after: |
  apiVersion: v1
  kind: List
  items:
  ---
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: settings}
  data: {a: b}
