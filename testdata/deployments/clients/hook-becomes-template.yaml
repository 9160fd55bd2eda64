about: A hook becomes part of the release.
before: |
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: setup, annotations: {helm.sh/hook: "pre-install"}}
  data: {a: b}
  ---
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: settings}
  data: {a: b}
after: |
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: setup}
  data: {a: b}
  ---
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: settings}
  data: {a: b}
