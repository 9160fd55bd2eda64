apiVersion: v1
data:
  mode: fast
kind: ConfigMap
metadata:
  creationTimestamp: "2026-01-05T10:00:00Z"
  name: settings
  namespace: default
  resourceVersion: "4711"
  uid: 0b5f3c3e-6d0e-4a57-9d0b-1f2a3b4c5d6e
