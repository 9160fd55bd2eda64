apiVersion: store.example.com/v1
kind: Cache
metadata:
  labels:
    app.kubernetes.io/name: store
    app.kubernetes.io/managed-by: kustomize
  name: cache-sample
spec:
  size: 2
