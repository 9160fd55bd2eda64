about: A Service goes back to ClusterIP.
before: |
  apiVersion: v1
  kind: Service
  metadata: {name: web}
  spec: {type: NodePort, ports: [{port: 80}]}
after: |
  apiVersion: v1
  kind: Service
  metadata: {name: web}
  spec: {ports: [{port: 80}]}
