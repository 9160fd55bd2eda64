about: A policy's parameter makes room for the next object of its kind.
before: |
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: limits}
  data: {most: "5"}
after: |
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: limits}
  data: {most: "9"}
  ---
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: web, labels: {rule: sized}}
  data: {size: "7"}
