apiVersion: example.com/v1
kind: Cache
metadata:
  name: big
spec:
  size: 11
