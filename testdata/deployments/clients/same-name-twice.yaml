about: Two objects have one name.
before: |
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: settings}
  data: {a: b}
after: |
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: settings}
  data: {a: first}
  ---
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: settings}
  data: {b: second}
