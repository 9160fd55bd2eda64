apiVersion: v1
kind: Namespace
metadata:
  name: shop
  labels: {environment: staging, pod-security.kubernetes.io/enforce: baseline}
---
apiVersion: v1
kind: LimitRange
metadata: {name: memory, namespace: shop}
spec:
  limits:
  - {type: Container, max: {memory: 1Gi}}
---
apiVersion: platform.example.com/v1
kind: App
metadata: {name: web, namespace: shop}
spec: {name: web}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web, namespace: shop}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers: [{name: web, image: "registry.example.com/web:1.4.2"}]
