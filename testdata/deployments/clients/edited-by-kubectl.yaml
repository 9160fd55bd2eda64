about: Somebody has added a key with kubectl edit.
before: |
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: settings}
  data: {a: b}
meddler: kubectl-edit
meddle: |
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: settings}
  data: {extra: kept}
after: |
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: settings}
  data: {a: c}
