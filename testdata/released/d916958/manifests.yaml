apiVersion: platform.example.com/v1
kind: App
metadata: {name: web, namespace: shop}
spec: {name: api}
---
apiVersion: platform.example.com/v1
kind: App
metadata: {name: large, namespace: shop}
spec: {name: large, replicas: 9}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web, namespace: shop}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers: [{name: web, image: "registry.example.com/web:1.5.0"}]
---
apiVersion: v1
kind: Pod
metadata: {name: greedy, namespace: shop}
spec:
  containers: [{name: web, image: "registry.example.com/web:1.5.0", resources: {limits: {memory: 2Gi}}}]
---
apiVersion: v1
kind: ConfigMap
metadata: {name: lost, namespace: nowhere}
