apiVersion: example.com/v1
kind: Cache
metadata:
  name: good
spec: {}
