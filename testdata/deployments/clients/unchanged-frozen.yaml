about: A policy denies every update, so it matters whether a request is sent.
before: |
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: settings, labels: {rule: frozen}}
  data: {a: b}
after: |
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: settings, labels: {rule: frozen}}
  data: {a: b}
