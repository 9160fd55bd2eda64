about: An object names no namespace, and Flux has no target.
noTargetNamespace: true
before: |
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: settings, namespace: $NS}
  data: {a: b}
after: |
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: settings, namespace: $NS}
  data: {a: b}
  ---
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: homeless}
  data: {a: b}
