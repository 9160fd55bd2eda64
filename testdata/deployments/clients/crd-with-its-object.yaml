about: A CRD and an object of it come together.
before: |
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: settings}
  data: {a: b}
after: |
  apiVersion: v1
  kind: ConfigMap
  metadata: {name: settings}
  data: {a: b}
  ---
  apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {name: queues.$NS.example.com}
  spec:
    group: $NS.example.com
    scope: Namespaced
    names: {kind: Queue, plural: queues}
    versions:
      - name: v1
        served: true
        storage: true
        schema: {openAPIV3Schema: {type: object, properties: {size: {type: integer}}}}
  ---
  apiVersion: $NS.example.com/v1
  kind: Queue
  metadata: {name: jobs}
  size: 1
