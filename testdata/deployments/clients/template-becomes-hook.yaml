about: An object of the release becomes a hook.
before: |
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: settings}
  data: {a: b}
  ---
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: setup}
  data: {a: b}
after: |
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: settings}
  data: {a: b}
  ---
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: setup, annotations: {helm.sh/hook: "pre-install,pre-upgrade"}}
  data: {a: b}
