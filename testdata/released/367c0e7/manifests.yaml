apiVersion: platform.example.com/v1
kind: App
metadata: {name: web}
spec: {name: api}
---
apiVersion: platform.example.com/v1
kind: App
metadata: {name: gold}
spec: {name: gold, tier: gold}
---
apiVersion: platform.example.com/v1
kind: App
metadata: {name: typo}
spec: {name: typo, replcias: 2}
---
apiVersion: platform.example.com/v1
kind: App
metadata: {name: large}
spec: {name: large, replicas: 9}
---
apiVersion: v1
kind: Service
metadata: {name: web}
spec: {ports: [{port: 70000}]}
---
apiVersion: cert-manager.io/v1
kind: Issuer
metadata: {name: web}
