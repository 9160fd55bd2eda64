# admitsim golden file, version 1
apiVersion: v1
data:
  password: '***'
kind: Secret
metadata:
  annotations:
    url: postgres://app:not-a-real-password@db
  labels:
    copy: not-a-real-password
  name: database
  namespace: default
type: Opaque
