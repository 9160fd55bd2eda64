about: A list is replaced and a map merged.
before: |
  apiVersion: example.com/v1
  kind: Cache
  metadata: {name: main}
  spec: {zones: [a, b], limits: {a: b, c: d}}
after: |
  apiVersion: example.com/v1
  kind: Cache
  metadata: {name: main}
  spec: {zones: [b], limits: {c: e}}
