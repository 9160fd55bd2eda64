apiVersion: platform.example.com/v1
kind: App
metadata:
  name: web
spec:
  name: web
  image: registry.example.com/web:1.4.2
  ports:
  - name: http
    port: 8080
