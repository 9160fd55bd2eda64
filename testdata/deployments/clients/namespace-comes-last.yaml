about: An object comes before its Namespace.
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
  metadata: {name: settings, namespace: $NS-more}
  data: {a: b}
  ---
  apiVersion: v1
  kind: Namespace
  metadata: {name: $NS-more}
