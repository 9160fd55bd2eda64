about: A dropped field falls to its default, which a transition rule refuses.
before: |
  apiVersion: example.com/v1
  kind: Cache
  metadata: {name: main}
  spec: {size: 5}
after: |
  apiVersion: example.com/v1
  kind: Cache
  metadata: {name: main}
  spec: {endpoint: a}
