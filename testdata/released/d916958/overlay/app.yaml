apiVersion: platform.example.com/v1
kind: App
metadata: {name: web}
spec: {name: web, tier: gold}
