about: Somebody has changed a field of a custom resource, and added one.
before: |
  apiVersion: example.com/v1
  kind: Cache
  metadata: {name: main}
  spec: {size: 2, endpoint: ours}
meddle: |
  apiVersion: example.com/v1
  kind: Cache
  metadata: {name: main}
  spec: {endpoint: theirs, zones: [a]}
after: |
  apiVersion: example.com/v1
  kind: Cache
  metadata: {name: main}
  spec: {size: 3, endpoint: ours}
