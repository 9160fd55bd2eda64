about: The limit on the copies of a JSON patch holds for a webhook's patch too.
webhooks:
  double:
    patch:
    - {op: add, path: /x, value: [yyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyyy]}
    - {op: copy, from: /x, path: /x/-}
    - {op: copy, from: /x, path: /x/-}
    - {op: copy, from: /x, path: /x/-}
    - {op: copy, from: /x, path: /x/-}
    - {op: copy, from: /x, path: /x/-}
    - {op: copy, from: /x, path: /x/-}
    - {op: copy, from: /x, path: /x/-}
    - {op: copy, from: /x, path: /x/-}
    - {op: copy, from: /x, path: /x/-}
    - {op: copy, from: /x, path: /x/-}
    - {op: copy, from: /x, path: /x/-}
    - {op: copy, from: /x, path: /x/-}
    - {op: copy, from: /x, path: /x/-}
    - {op: copy, from: /x, path: /x/-}
    - {op: copy, from: /x, path: /x/-}
    - {op: copy, from: /x, path: /x/-}
    - {op: remove, path: /x}
setup:
- apiVersion: admissionregistration.k8s.io/v1
  kind: MutatingWebhookConfiguration
  metadata: {name: double}
  webhooks:
  - name: double.example.com
    sideEffects: None
    admissionReviewVersions: [v1]
    clientConfig: {url: $WEBHOOKS/double, caBundle: $CA_BUNDLE}
    rules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [secrets]}]
steps:
- {verb: create, object: {apiVersion: v1, kind: Secret, metadata: {name: a}}}
