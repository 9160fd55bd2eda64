apiVersion: store.example.com/v2
kind: Cache
metadata:
  labels:
    app.kubernetes.io/name: store
    app.kubernetes.io/managed-by: kustomize
  name: cache-sample
spec:
  replicas: 2
