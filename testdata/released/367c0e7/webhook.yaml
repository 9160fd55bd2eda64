apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  name: platform
webhooks:
- name: images.platform.example.com
  admissionReviewVersions: [v1]
  sideEffects: None
  clientConfig:
    service: {namespace: platform-system, name: webhook, path: /validate-images}
  matchConditions:
  - {name: has-image, expression: has(object.spec.image)}
  rules:
  - apiGroups: [platform.example.com]
    apiVersions: [v1]
    operations: [CREATE, UPDATE]
    resources: [apps]
