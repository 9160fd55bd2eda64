about: An app ships its Namespace without the label for PodSecurity.
cluster: |
  apiVersion: v1
  kind: Namespace
  metadata: {name: $NS, labels: {pod-security.kubernetes.io/enforce: baseline}}
before: |
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: settings}
  data: {a: b}
after: |
  apiVersion: v1
  kind: Namespace
  metadata: {name: $NS, labels: {team: shop}}
  ---
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: settings}
  data: {a: b}
  ---
  apiVersion: v1
  kind: Pod
  metadata: {name: web}
  spec: {hostNetwork: true, containers: [{name: web, image: web}]}
