about: A custom resource has a typo.
before: |
  apiVersion: example.com/v1
  kind: Cache
  metadata: {name: main}
  spec: {size: 2}
after: |
  apiVersion: example.com/v1
  kind: Cache
  metadata: {name: main}
  spec: {size: 2, szie: 3}
