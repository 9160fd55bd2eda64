about: A Service is renamed and keeps its node port.
before: |
  apiVersion: v1
  kind: Service
  metadata: {name: web}
  spec: {type: NodePort, ports: [{port: 80, nodePort: 30007}]}
after: |
  apiVersion: v1
  kind: Service
  metadata: {name: shop}
  spec: {type: NodePort, ports: [{port: 80, nodePort: 30007}]}
