about: A key goes from stringData.
before: |
  apiVersion: v1
  kind: Secret
  metadata: {name: login}
  stringData: {a: first, b: second}
after: |
  apiVersion: v1
  kind: Secret
  metadata: {name: login}
  stringData: {a: third}
