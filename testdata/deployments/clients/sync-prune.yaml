about: Two objects go, and one of them asks Argo CD to leave it.
before: |
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: settings}
  ---
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: old}
  ---
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: kept, annotations: {argocd.argoproj.io/sync-options: Prune=false}}
after: |
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: settings}
