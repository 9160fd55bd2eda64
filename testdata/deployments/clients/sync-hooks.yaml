about: Hooks of each phase and policy change.
before: |
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: settings}
  data: {a: b}
  ---
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: before, annotations: {argocd.argoproj.io/hook: "PreSync"}}
  immutable: true
  data: {a: b}
  ---
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: kept, annotations: {argocd.argoproj.io/hook: "Sync", argocd.argoproj.io/hook-delete-policy: "HookFailed"}}
  data: {a: b}
  ---
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: failure, annotations: {argocd.argoproj.io/hook: "SyncFail"}}
  data: {a: b}
  ---
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: skipped, annotations: {argocd.argoproj.io/hook: "Skip"}}
  data: {a: b}
after: |
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: settings}
  data: {a: b}
  ---
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: before, annotations: {argocd.argoproj.io/hook: "PreSync"}}
  immutable: true
  data: {a: c}
  ---
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: kept, annotations: {argocd.argoproj.io/hook: "Sync", argocd.argoproj.io/hook-delete-policy: "HookFailed"}}
  data: {a: c}
  ---
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: failure, annotations: {argocd.argoproj.io/hook: "SyncFail"}}
  data: {a: b}
  ---
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: skipped, annotations: {argocd.argoproj.io/hook: "Skip"}}
  data: {a: b}
