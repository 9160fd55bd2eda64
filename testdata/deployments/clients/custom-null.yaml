about: A custom resource has a null.
before: |
  apiVersion: example.com/v1
  kind: Cache
  metadata: {name: main}
  spec: {endpoint: a}
after: |
  apiVersion: example.com/v1
  kind: Cache
  metadata: {name: main}
  spec: {endpoint: null}
