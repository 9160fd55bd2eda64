# admitsim golden file, version 1
apiVersion: platform.example.com/v1
kind: App
metadata:
  name: web
  namespace: default
spec:
  image: registry.example.com/web:1.4.2
  name: web
  ports:
  - name: http
    port: 8080
    protocol: TCP
  replicas: 3
  tier: bronze
