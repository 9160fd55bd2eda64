about: The apiVersion changes.
before: |
  apiVersion: example.com/v1
  kind: Cache
  metadata: {name: main}
  spec: {size: 2, endpoint: a}
after: |
  apiVersion: example.com/v2
  kind: Cache
  metadata: {name: main}
  spec: {size: 3}
