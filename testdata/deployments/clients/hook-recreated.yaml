about: An immutable hook changes.
before: |
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: setup, annotations: {helm.sh/hook: "pre-install,pre-upgrade"}}
  data: {a: b}
  immutable: true
  ---
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: settings}
  data: {a: b}
after: |
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: setup, annotations: {helm.sh/hook: "pre-install,pre-upgrade"}}
  data: {a: c}
  immutable: true
  ---
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: settings}
  data: {a: b}
  ---
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: smoke, annotations: {helm.sh/hook: "test"}}
  data: {a: b}
