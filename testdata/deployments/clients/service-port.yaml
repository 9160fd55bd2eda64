about: A port changes its number.
before: |
  apiVersion: v1
  kind: Service
  metadata: {name: web}
  spec: {ports: [{name: http, port: 80}]}
after: |
  apiVersion: v1
  kind: Service
  metadata: {name: web}
  spec: {ports: [{name: http, port: 8080}]}
