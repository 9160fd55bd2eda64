about: With no network of Pods, a webhook behind a Service cannot be called. None of these Services has an address to dial.
setup:
- {apiVersion: v1, kind: Service, metadata: {name: headless}, spec: {clusterIP: None, ports: [{port: 443}]}}
- {apiVersion: v1, kind: Service, metadata: {name: elsewhere}, spec: {clusterIP: 10.0.0.9, ports: [{port: 80}]}}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingWebhookConfiguration
  metadata: {name: guards}
  webhooks:
  - &hook
    name: missing.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {service: {namespace: system, name: missing, path: /validate}}
    rules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [configmaps]}]
    objectSelector: {matchLabels: {hook: missing}}
  - {<<: *hook, name: ignored.example.com, failurePolicy: Ignore, objectSelector: {matchLabels: {hook: ignored}}}
  - {<<: *hook, name: headless.example.com, clientConfig: {service: {namespace: default, name: headless}}, objectSelector: {matchLabels: {hook: headless}}}
  - {<<: *hook, name: elsewhere.example.com, clientConfig: {service: {namespace: default, name: elsewhere}}, objectSelector: {matchLabels: {hook: elsewhere}}}
  - {<<: *hook, name: bundle.example.com, clientConfig: {service: {namespace: system, name: missing}, caBundle: Cg==}, objectSelector: {matchLabels: {hook: bundle}}}
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {name: things.example.com}
  spec:
    group: example.com
    scope: Namespaced
    names: {plural: things, kind: Thing}
    versions:
    - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}
    - {name: v2, served: true, storage: false, schema: {openAPIV3Schema: {type: object}}}
    conversion: {strategy: Webhook, webhook: {conversionReviewVersions: [v1], clientConfig: {service: {namespace: system, name: missing, path: /convert}}}}
steps:
- {verb: create, object: {apiVersion: v1, kind: ConfigMap, metadata: {name: missing, labels: {hook: missing}}}}
- {verb: create, object: {apiVersion: v1, kind: ConfigMap, metadata: {name: ignored, labels: {hook: ignored}}}}
- {verb: create, object: {apiVersion: v1, kind: ConfigMap, metadata: {name: headless, labels: {hook: headless}}}}
- {verb: create, object: {apiVersion: v1, kind: ConfigMap, metadata: {name: elsewhere, labels: {hook: elsewhere}}}}
- {verb: create, object: {apiVersion: v1, kind: ConfigMap, metadata: {name: bundle, labels: {hook: bundle}}}}
- {verb: create, object: {apiVersion: example.com/v2, kind: Thing, metadata: {name: converted}}}
