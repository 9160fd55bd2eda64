about: A port gets a twin for UDP.
before: |
  apiVersion: v1
  kind: Service
  metadata: {name: web}
  spec: {ports: [{name: tcp, port: 53}]}
after: |
  apiVersion: v1
  kind: Service
  metadata: {name: web}
  spec: {ports: [{name: tcp, port: 53}, {name: udp, port: 53, protocol: UDP}]}
