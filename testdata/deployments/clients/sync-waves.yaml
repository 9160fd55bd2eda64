about: Under a quota, a later wave and a PruneLast decide what fits.
cluster: |
  apiVersion: v1
  kind: ResourceQuota
  metadata: {name: few}
  spec: {hard: {configmaps: "2"}}
before: |
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: kept, annotations: {argocd.argoproj.io/sync-options: "Prune=false"}}
  data: {a: b}
  ---
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: old, annotations: {argocd.argoproj.io/sync-options: "PruneLast=true"}}
  data: {a: b}
after: |
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: a, annotations: {argocd.argoproj.io/sync-wave: "1"}}
  data: {a: b}
  ---
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: b, annotations: {argocd.argoproj.io/sync-wave: "-1"}}
  data: {a: b}
