about: An object gets both a name and a generateName.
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
  metadata: {name: both, generateName: both-}
  data: {a: b}
