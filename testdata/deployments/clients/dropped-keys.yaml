about: Keys, labels and annotations that the manifest drops.
before: |
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: settings, labels: {x: z}, annotations: {note: old}}
  data: {a: b, c: d}
after: |
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: settings}
  data: {c: e}
