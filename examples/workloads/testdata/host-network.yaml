apiVersion: apps/v1
kind: Deployment
metadata: {name: probe, namespace: shop}
spec:
  selector:
    matchLabels: {app: probe}
  template:
    metadata:
      labels: {app: probe}
    spec:
      hostNetwork: true
      containers:
      - name: probe
        image: registry.example.com/probe:2.0.0
