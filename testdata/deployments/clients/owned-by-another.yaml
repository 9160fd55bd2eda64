about: The deployment gains an object that exists.
cluster: |
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: shared}
  data: {a: b}
before: |
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: settings}
  data: {a: b}
after: |
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: settings}
  data: {a: b}
  ---
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: shared}
  data: {c: d}
