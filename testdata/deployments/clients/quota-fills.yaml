about: A renamed object needs room beside the old one.
cluster: |
  apiVersion: v1
  kind: ResourceQuota
  metadata: {name: quota}
  spec: {hard: {configmaps: 2}}
before: |
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: settings}
  data: {a: b}
  ---
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: first}
  data: {a: b}
after: |
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: settings}
  data: {a: b}
  ---
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: second}
  data: {a: b}
