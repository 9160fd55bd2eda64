apiVersion: platform.example.com/v1
kind: App
metadata:
  name: shop
spec:
  name: shop
  tier: gold
  replcias: 6
