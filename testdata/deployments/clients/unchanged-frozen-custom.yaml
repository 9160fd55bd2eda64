about: The same for a custom resource.
before: |
  apiVersion: example.com/v1
  kind: Cache
  metadata: {name: main, labels: {rule: frozen}}
  spec: {size: 2}
after: |
  apiVersion: example.com/v1
  kind: Cache
  metadata: {name: main, labels: {rule: frozen}}
  spec: {size: 2}
