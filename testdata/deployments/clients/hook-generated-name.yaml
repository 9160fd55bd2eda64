about: A hook has only a generateName.
before: |
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: settings}
  data: {a: b}
after: |
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: settings}
  data: {a: b}
  ---
  apiVersion: v1
  kind: ConfigMap
  metadata: {generateName: setup-, annotations: {helm.sh/hook: "pre-install,pre-upgrade"}}
