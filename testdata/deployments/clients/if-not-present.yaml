about: Flux is to create an object once.
before: |
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: settings, annotations: {kustomize.toolkit.fluxcd.io/ssa: IfNotPresent}}
  data: {a: b}
after: |
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: settings, annotations: {kustomize.toolkit.fluxcd.io/ssa: IfNotPresent}}
  data: {a: c}
