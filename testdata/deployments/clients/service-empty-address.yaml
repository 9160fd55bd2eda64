about: The manifest has an empty clusterIP.
before: |
  apiVersion: v1
  kind: Service
  metadata: {name: web}
  spec: {clusterIP: "", ports: [{port: 80}]}
after: |
  apiVersion: v1
  kind: Service
  metadata: {name: web}
  spec: {clusterIP: "", ports: [{port: 80}], selector: {app: web}}
