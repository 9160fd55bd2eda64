about: No policy deletes a hook that succeeds.
before: |
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: setup, annotations: {helm.sh/hook: "pre-install,pre-upgrade", helm.sh/hook-delete-policy: hook-failed}}
  data: {a: b}
  ---
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: settings}
  data: {a: b}
after: |
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: setup, annotations: {helm.sh/hook: "pre-install,pre-upgrade", helm.sh/hook-delete-policy: hook-failed}}
  data: {a: c}
  ---
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: settings}
  data: {a: b}
