apiVersion: example.com/v1
kind: App
metadata:
  name: web
spec:
  nmae: web
  replicas: 500
