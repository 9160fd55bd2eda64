about: Three objects go, and two ask to be kept.
before: |
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: settings}
  data: {a: b}
  ---
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: gone}
  data: {a: b}
  ---
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: kept-by-helm, annotations: {helm.sh/resource-policy: keep}}
  data: {a: b}
  ---
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: kept-by-flux, annotations: {kustomize.toolkit.fluxcd.io/prune: disabled}}
  data: {a: b}
after: |
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: settings}
  data: {a: b}
