about: Immutable objects change, with the sync options that let Argo CD get through.
before: |
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: forced}
  immutable: true
  data: {a: b}
  ---
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: replaced}
  data: {a: b}
  ---
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: remade}
  immutable: true
  data: {a: b}
  ---
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: applied}
  data: {a: b, c: d}
after: |
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: forced, annotations: {argocd.argoproj.io/sync-options: "Force=true"}}
  immutable: true
  data: {a: c}
  ---
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: replaced, annotations: {argocd.argoproj.io/sync-options: "Replace=true"}}
  data: {c: d}
  ---
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: remade, annotations: {argocd.argoproj.io/sync-options: "Replace=true, Force=true"}}
  immutable: true
  data: {a: c}
  ---
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: applied, annotations: {argocd.argoproj.io/sync-options: "ServerSideApply=true"}}
  data: {a: c}
