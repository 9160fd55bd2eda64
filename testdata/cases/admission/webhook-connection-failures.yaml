about: A wrong CA, a refused connection, a timeout and a malformed reply, for both sorts of webhook and both failure policies.
webhooks:
  seen: {}
  slow: {sleep: 2}
  blank: {httpStatus: 200}
  malformed:
    response: {allowed: perhaps}
  unavailable: {httpStatus: 403}
setup:
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {name: apps.platform.example.com}
  spec:
    group: platform.example.com
    scope: Namespaced
    names: {kind: App, plural: apps}
    versions:
    - name: v1
      served: true
      storage: true
      subresources:
        status: {}
        scale: {specReplicasPath: .spec.replicas, statusReplicasPath: .status.replicas}
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                replicas: {type: integer, default: 1}
                tier: {type: string}
                owner: {type: string}
                tags:
                  type: array
                  maxItems: 2000
                  items: {type: string, maxLength: 10}
            status:
              type: object
              properties:
                replicas: {type: integer}
                phase: {type: string}
- apiVersion: admissionregistration.k8s.io/v1
  kind: MutatingWebhookConfiguration
  metadata: {name: mutating}
  webhooks:
  - name: m-wrong-ca-fail.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {url: $WEBHOOKS/seen, caBundle: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCk1JSUJqekNDQVRXZ0F3SUJBZ0lVVzZQRlVvOXpxT2pqcUFmWVkxMTNYSVRiTXBBd0NnWUlLb1pJemowRUF3SXcKSERFYU1CZ0dBMVVFQXd3UllXNXZkR2hsY2kxaGRYUm9iM0pwZEhrd0lCY05Nall4TWpJMU1ETTBNakF4V2hnUApNakV5TmpFeU1ERXdNelF5TURGYU1Cd3hHakFZQmdOVkJBTU1FV0Z1YjNSb1pYSXRZWFYwYUc5eWFYUjVNRmt3CkV3WUhLb1pJemowQ0FRWUlLb1pJemowREFRY0RRZ0FFakNOMSsrclQ5UFdNRmZaVHROcStXSjB1M2VBYTg5Z24KUXJ2VlpLMUtBdlJKb1Ivamp2YldEN2tXVlZocFd5Ly9lSGZnQ0QwME1xTThqckp0M1dCRUdhTlRNRkV3SFFZRApWUjBPQkJZRUZGY1dzSDdlMFplblB5MjAxbjJZN1JPV041UEZNQjhHQTFVZEl3UVlNQmFBRkZjV3NIN2UwWmVuClB5MjAxbjJZN1JPV041UEZNQThHQTFVZEV3RUIvd1FGTUFNQkFmOHdDZ1lJS29aSXpqMEVBd0lEU0FBd1JRSWcKY0g0QWluY0J3T3NxUFdXTENqbCtRMnduUUpyTGQ5Q0x5Z2Z5cU5JZ1hyZ0NJUUNEU2N3MURpWGNvSXdNb1NkUwpDN1RFamRpZTdWcTJQK3FRanpJb0RoYXpCdz09Ci0tLS0tRU5EIENFUlRJRklDQVRFLS0tLS0K}
    rules:
    - apiGroups: [platform.example.com]
      apiVersions: ['*']
      operations: [CREATE, UPDATE]
      resources: [apps]
    objectSelector:
      matchLabels: {case: m-wrong-ca-fail}
    failurePolicy: Fail
  - name: m-wrong-ca-ignore.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {url: $WEBHOOKS/seen, caBundle: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCk1JSUJqekNDQVRXZ0F3SUJBZ0lVVzZQRlVvOXpxT2pqcUFmWVkxMTNYSVRiTXBBd0NnWUlLb1pJemowRUF3SXcKSERFYU1CZ0dBMVVFQXd3UllXNXZkR2hsY2kxaGRYUm9iM0pwZEhrd0lCY05Nall4TWpJMU1ETTBNakF4V2hnUApNakV5TmpFeU1ERXdNelF5TURGYU1Cd3hHakFZQmdOVkJBTU1FV0Z1YjNSb1pYSXRZWFYwYUc5eWFYUjVNRmt3CkV3WUhLb1pJemowQ0FRWUlLb1pJemowREFRY0RRZ0FFakNOMSsrclQ5UFdNRmZaVHROcStXSjB1M2VBYTg5Z24KUXJ2VlpLMUtBdlJKb1Ivamp2YldEN2tXVlZocFd5Ly9lSGZnQ0QwME1xTThqckp0M1dCRUdhTlRNRkV3SFFZRApWUjBPQkJZRUZGY1dzSDdlMFplblB5MjAxbjJZN1JPV041UEZNQjhHQTFVZEl3UVlNQmFBRkZjV3NIN2UwWmVuClB5MjAxbjJZN1JPV041UEZNQThHQTFVZEV3RUIvd1FGTUFNQkFmOHdDZ1lJS29aSXpqMEVBd0lEU0FBd1JRSWcKY0g0QWluY0J3T3NxUFdXTENqbCtRMnduUUpyTGQ5Q0x5Z2Z5cU5JZ1hyZ0NJUUNEU2N3MURpWGNvSXdNb1NkUwpDN1RFamRpZTdWcTJQK3FRanpJb0RoYXpCdz09Ci0tLS0tRU5EIENFUlRJRklDQVRFLS0tLS0K}
    rules:
    - apiGroups: [platform.example.com]
      apiVersions: ['*']
      operations: [CREATE, UPDATE]
      resources: [apps]
    objectSelector:
      matchLabels: {case: m-wrong-ca-ignore}
    failurePolicy: Ignore
  - name: m-refused-fail.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {url: 'https://127.0.0.1:1/closed', caBundle: $CA_BUNDLE}
    rules:
    - apiGroups: [platform.example.com]
      apiVersions: ['*']
      operations: [CREATE, UPDATE]
      resources: [apps]
    objectSelector:
      matchLabels: {case: m-refused-fail}
    failurePolicy: Fail
  - name: m-refused-ignore.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {url: 'https://127.0.0.1:1/closed', caBundle: $CA_BUNDLE}
    rules:
    - apiGroups: [platform.example.com]
      apiVersions: ['*']
      operations: [CREATE, UPDATE]
      resources: [apps]
    objectSelector:
      matchLabels: {case: m-refused-ignore}
    failurePolicy: Ignore
  - name: m-not-pem-fail.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {url: $WEBHOOKS/seen, caBundle: bm90IFBFTQ==}
    rules:
    - apiGroups: [platform.example.com]
      apiVersions: ['*']
      operations: [CREATE, UPDATE]
      resources: [apps]
    objectSelector:
      matchLabels: {case: m-not-pem-fail}
    failurePolicy: Fail
  - name: m-not-pem-ignore.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {url: $WEBHOOKS/seen, caBundle: bm90IFBFTQ==}
    rules:
    - apiGroups: [platform.example.com]
      apiVersions: ['*']
      operations: [CREATE, UPDATE]
      resources: [apps]
    objectSelector:
      matchLabels: {case: m-not-pem-ignore}
    failurePolicy: Ignore
  - name: m-timeout-fail.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {url: $WEBHOOKS/slow, caBundle: $CA_BUNDLE}
    rules:
    - apiGroups: [platform.example.com]
      apiVersions: ['*']
      operations: [CREATE, UPDATE]
      resources: [apps]
    objectSelector:
      matchLabels: {case: m-timeout-fail}
    timeoutSeconds: 1
    failurePolicy: Fail
  - name: m-timeout-ignore.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {url: $WEBHOOKS/slow, caBundle: $CA_BUNDLE}
    rules:
    - apiGroups: [platform.example.com]
      apiVersions: ['*']
      operations: [CREATE, UPDATE]
      resources: [apps]
    objectSelector:
      matchLabels: {case: m-timeout-ignore}
    timeoutSeconds: 1
    failurePolicy: Ignore
  - name: m-blank-fail.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {url: $WEBHOOKS/blank, caBundle: $CA_BUNDLE}
    rules:
    - apiGroups: [platform.example.com]
      apiVersions: ['*']
      operations: [CREATE, UPDATE]
      resources: [apps]
    objectSelector:
      matchLabels: {case: m-blank-fail}
    failurePolicy: Fail
  - name: m-blank-ignore.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {url: $WEBHOOKS/blank, caBundle: $CA_BUNDLE}
    rules:
    - apiGroups: [platform.example.com]
      apiVersions: ['*']
      operations: [CREATE, UPDATE]
      resources: [apps]
    objectSelector:
      matchLabels: {case: m-blank-ignore}
    failurePolicy: Ignore
  - name: m-malformed-fail.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {url: $WEBHOOKS/malformed, caBundle: $CA_BUNDLE}
    rules:
    - apiGroups: [platform.example.com]
      apiVersions: ['*']
      operations: [CREATE, UPDATE]
      resources: [apps]
    objectSelector:
      matchLabels: {case: m-malformed-fail}
    failurePolicy: Fail
  - name: m-malformed-ignore.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {url: $WEBHOOKS/malformed, caBundle: $CA_BUNDLE}
    rules:
    - apiGroups: [platform.example.com]
      apiVersions: ['*']
      operations: [CREATE, UPDATE]
      resources: [apps]
    objectSelector:
      matchLabels: {case: m-malformed-ignore}
    failurePolicy: Ignore
  - name: m-unavailable-fail.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {url: $WEBHOOKS/unavailable, caBundle: $CA_BUNDLE}
    rules:
    - apiGroups: [platform.example.com]
      apiVersions: ['*']
      operations: [CREATE, UPDATE]
      resources: [apps]
    objectSelector:
      matchLabels: {case: m-unavailable-fail}
    failurePolicy: Fail
  - name: m-unavailable-ignore.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {url: $WEBHOOKS/unavailable, caBundle: $CA_BUNDLE}
    rules:
    - apiGroups: [platform.example.com]
      apiVersions: ['*']
      operations: [CREATE, UPDATE]
      resources: [apps]
    objectSelector:
      matchLabels: {case: m-unavailable-ignore}
    failurePolicy: Ignore
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingWebhookConfiguration
  metadata: {name: validating}
  webhooks:
  - name: v-wrong-ca-fail.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {url: $WEBHOOKS/seen, caBundle: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCk1JSUJqekNDQVRXZ0F3SUJBZ0lVVzZQRlVvOXpxT2pqcUFmWVkxMTNYSVRiTXBBd0NnWUlLb1pJemowRUF3SXcKSERFYU1CZ0dBMVVFQXd3UllXNXZkR2hsY2kxaGRYUm9iM0pwZEhrd0lCY05Nall4TWpJMU1ETTBNakF4V2hnUApNakV5TmpFeU1ERXdNelF5TURGYU1Cd3hHakFZQmdOVkJBTU1FV0Z1YjNSb1pYSXRZWFYwYUc5eWFYUjVNRmt3CkV3WUhLb1pJemowQ0FRWUlLb1pJemowREFRY0RRZ0FFakNOMSsrclQ5UFdNRmZaVHROcStXSjB1M2VBYTg5Z24KUXJ2VlpLMUtBdlJKb1Ivamp2YldEN2tXVlZocFd5Ly9lSGZnQ0QwME1xTThqckp0M1dCRUdhTlRNRkV3SFFZRApWUjBPQkJZRUZGY1dzSDdlMFplblB5MjAxbjJZN1JPV041UEZNQjhHQTFVZEl3UVlNQmFBRkZjV3NIN2UwWmVuClB5MjAxbjJZN1JPV041UEZNQThHQTFVZEV3RUIvd1FGTUFNQkFmOHdDZ1lJS29aSXpqMEVBd0lEU0FBd1JRSWcKY0g0QWluY0J3T3NxUFdXTENqbCtRMnduUUpyTGQ5Q0x5Z2Z5cU5JZ1hyZ0NJUUNEU2N3MURpWGNvSXdNb1NkUwpDN1RFamRpZTdWcTJQK3FRanpJb0RoYXpCdz09Ci0tLS0tRU5EIENFUlRJRklDQVRFLS0tLS0K}
    rules:
    - apiGroups: [platform.example.com]
      apiVersions: ['*']
      operations: [CREATE, UPDATE]
      resources: [apps]
    objectSelector:
      matchLabels: {case: v-wrong-ca-fail}
    failurePolicy: Fail
  - name: v-wrong-ca-ignore.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {url: $WEBHOOKS/seen, caBundle: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCk1JSUJqekNDQVRXZ0F3SUJBZ0lVVzZQRlVvOXpxT2pqcUFmWVkxMTNYSVRiTXBBd0NnWUlLb1pJemowRUF3SXcKSERFYU1CZ0dBMVVFQXd3UllXNXZkR2hsY2kxaGRYUm9iM0pwZEhrd0lCY05Nall4TWpJMU1ETTBNakF4V2hnUApNakV5TmpFeU1ERXdNelF5TURGYU1Cd3hHakFZQmdOVkJBTU1FV0Z1YjNSb1pYSXRZWFYwYUc5eWFYUjVNRmt3CkV3WUhLb1pJemowQ0FRWUlLb1pJemowREFRY0RRZ0FFakNOMSsrclQ5UFdNRmZaVHROcStXSjB1M2VBYTg5Z24KUXJ2VlpLMUtBdlJKb1Ivamp2YldEN2tXVlZocFd5Ly9lSGZnQ0QwME1xTThqckp0M1dCRUdhTlRNRkV3SFFZRApWUjBPQkJZRUZGY1dzSDdlMFplblB5MjAxbjJZN1JPV041UEZNQjhHQTFVZEl3UVlNQmFBRkZjV3NIN2UwWmVuClB5MjAxbjJZN1JPV041UEZNQThHQTFVZEV3RUIvd1FGTUFNQkFmOHdDZ1lJS29aSXpqMEVBd0lEU0FBd1JRSWcKY0g0QWluY0J3T3NxUFdXTENqbCtRMnduUUpyTGQ5Q0x5Z2Z5cU5JZ1hyZ0NJUUNEU2N3MURpWGNvSXdNb1NkUwpDN1RFamRpZTdWcTJQK3FRanpJb0RoYXpCdz09Ci0tLS0tRU5EIENFUlRJRklDQVRFLS0tLS0K}
    rules:
    - apiGroups: [platform.example.com]
      apiVersions: ['*']
      operations: [CREATE, UPDATE]
      resources: [apps]
    objectSelector:
      matchLabels: {case: v-wrong-ca-ignore}
    failurePolicy: Ignore
  - name: v-refused-fail.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {url: 'https://127.0.0.1:1/closed', caBundle: $CA_BUNDLE}
    rules:
    - apiGroups: [platform.example.com]
      apiVersions: ['*']
      operations: [CREATE, UPDATE]
      resources: [apps]
    objectSelector:
      matchLabels: {case: v-refused-fail}
    failurePolicy: Fail
  - name: v-refused-ignore.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {url: 'https://127.0.0.1:1/closed', caBundle: $CA_BUNDLE}
    rules:
    - apiGroups: [platform.example.com]
      apiVersions: ['*']
      operations: [CREATE, UPDATE]
      resources: [apps]
    objectSelector:
      matchLabels: {case: v-refused-ignore}
    failurePolicy: Ignore
  - name: v-not-pem-fail.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {url: $WEBHOOKS/seen, caBundle: bm90IFBFTQ==}
    rules:
    - apiGroups: [platform.example.com]
      apiVersions: ['*']
      operations: [CREATE, UPDATE]
      resources: [apps]
    objectSelector:
      matchLabels: {case: v-not-pem-fail}
    failurePolicy: Fail
  - name: v-not-pem-ignore.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {url: $WEBHOOKS/seen, caBundle: bm90IFBFTQ==}
    rules:
    - apiGroups: [platform.example.com]
      apiVersions: ['*']
      operations: [CREATE, UPDATE]
      resources: [apps]
    objectSelector:
      matchLabels: {case: v-not-pem-ignore}
    failurePolicy: Ignore
  - name: v-timeout-fail.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {url: $WEBHOOKS/slow, caBundle: $CA_BUNDLE}
    rules:
    - apiGroups: [platform.example.com]
      apiVersions: ['*']
      operations: [CREATE, UPDATE]
      resources: [apps]
    objectSelector:
      matchLabels: {case: v-timeout-fail}
    timeoutSeconds: 1
    failurePolicy: Fail
  - name: v-timeout-ignore.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {url: $WEBHOOKS/slow, caBundle: $CA_BUNDLE}
    rules:
    - apiGroups: [platform.example.com]
      apiVersions: ['*']
      operations: [CREATE, UPDATE]
      resources: [apps]
    objectSelector:
      matchLabels: {case: v-timeout-ignore}
    timeoutSeconds: 1
    failurePolicy: Ignore
  - name: v-blank-fail.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {url: $WEBHOOKS/blank, caBundle: $CA_BUNDLE}
    rules:
    - apiGroups: [platform.example.com]
      apiVersions: ['*']
      operations: [CREATE, UPDATE]
      resources: [apps]
    objectSelector:
      matchLabels: {case: v-blank-fail}
    failurePolicy: Fail
  - name: v-blank-ignore.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {url: $WEBHOOKS/blank, caBundle: $CA_BUNDLE}
    rules:
    - apiGroups: [platform.example.com]
      apiVersions: ['*']
      operations: [CREATE, UPDATE]
      resources: [apps]
    objectSelector:
      matchLabels: {case: v-blank-ignore}
    failurePolicy: Ignore
  - name: v-malformed-fail.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {url: $WEBHOOKS/malformed, caBundle: $CA_BUNDLE}
    rules:
    - apiGroups: [platform.example.com]
      apiVersions: ['*']
      operations: [CREATE, UPDATE]
      resources: [apps]
    objectSelector:
      matchLabels: {case: v-malformed-fail}
    failurePolicy: Fail
  - name: v-malformed-ignore.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {url: $WEBHOOKS/malformed, caBundle: $CA_BUNDLE}
    rules:
    - apiGroups: [platform.example.com]
      apiVersions: ['*']
      operations: [CREATE, UPDATE]
      resources: [apps]
    objectSelector:
      matchLabels: {case: v-malformed-ignore}
    failurePolicy: Ignore
  - name: v-unavailable-fail.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {url: $WEBHOOKS/unavailable, caBundle: $CA_BUNDLE}
    rules:
    - apiGroups: [platform.example.com]
      apiVersions: ['*']
      operations: [CREATE, UPDATE]
      resources: [apps]
    objectSelector:
      matchLabels: {case: v-unavailable-fail}
    failurePolicy: Fail
  - name: v-unavailable-ignore.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {url: $WEBHOOKS/unavailable, caBundle: $CA_BUNDLE}
    rules:
    - apiGroups: [platform.example.com]
      apiVersions: ['*']
      operations: [CREATE, UPDATE]
      resources: [apps]
    objectSelector:
      matchLabels: {case: v-unavailable-ignore}
    failurePolicy: Ignore
steps:
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: m-wrong-ca-fail
      labels: {case: m-wrong-ca-fail}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: m-wrong-ca-ignore
      labels: {case: m-wrong-ca-ignore}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: m-refused-fail
      labels: {case: m-refused-fail}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: m-refused-ignore
      labels: {case: m-refused-ignore}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: m-not-pem-fail
      labels: {case: m-not-pem-fail}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: m-not-pem-ignore
      labels: {case: m-not-pem-ignore}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: m-timeout-fail
      labels: {case: m-timeout-fail}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: m-timeout-ignore
      labels: {case: m-timeout-ignore}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: m-blank-fail
      labels: {case: m-blank-fail}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: m-blank-ignore
      labels: {case: m-blank-ignore}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: m-malformed-fail
      labels: {case: m-malformed-fail}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: m-malformed-ignore
      labels: {case: m-malformed-ignore}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: m-unavailable-fail
      labels: {case: m-unavailable-fail}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: m-unavailable-ignore
      labels: {case: m-unavailable-ignore}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: v-wrong-ca-fail
      labels: {case: v-wrong-ca-fail}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: v-wrong-ca-ignore
      labels: {case: v-wrong-ca-ignore}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: v-refused-fail
      labels: {case: v-refused-fail}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: v-refused-ignore
      labels: {case: v-refused-ignore}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: v-not-pem-fail
      labels: {case: v-not-pem-fail}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: v-not-pem-ignore
      labels: {case: v-not-pem-ignore}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: v-timeout-fail
      labels: {case: v-timeout-fail}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: v-timeout-ignore
      labels: {case: v-timeout-ignore}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: v-blank-fail
      labels: {case: v-blank-fail}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: v-blank-ignore
      labels: {case: v-blank-ignore}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: v-malformed-fail
      labels: {case: v-malformed-fail}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: v-malformed-ignore
      labels: {case: v-malformed-ignore}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: v-unavailable-fail
      labels: {case: v-unavailable-fail}
    spec: {}
- verb: create
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata:
      name: v-unavailable-ignore
      labels: {case: v-unavailable-ignore}
    spec: {}
