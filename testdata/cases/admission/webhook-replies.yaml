about: Replies with odd warnings, statuses and patches, and what webhooks are sent for applies, graceful deletes and the last finalizer.
setup:
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {name: pools.example.com}
  spec:
    group: example.com
    scope: Namespaced
    names: {kind: Pool, plural: pools}
    versions:
    - name: v1
      served: true
      storage: true
      subresources: {status: {}}
      schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object, default: {}, properties: {size: {type: integer, default: 1}, note: {type: string}}}}}}
- apiVersion: admissionregistration.k8s.io/v1
  kind: MutatingWebhookConfiguration
  metadata: {name: odd}
  webhooks:
  - &hook
    name: warnings.example.com
    admissionReviewVersions: [v2, v1]
    sideEffects: NoneOnDryRun
    clientConfig: {url: $WEBHOOKS/warnings, caBundle: $CA_BUNDLE}
    objectSelector: {matchLabels: {do: warnings}}
    rules: [{apiGroups: [example.com], apiVersions: [v1], operations: ["*"], resources: ["*/*"]}]
  - {<<: *hook, name: details.example.com, clientConfig: {url: $WEBHOOKS/details, caBundle: $CA_BUNDLE}, objectSelector: {matchLabels: {do: details}}}
  - {<<: *hook, name: success.example.com, clientConfig: {url: $WEBHOOKS/success, caBundle: $CA_BUNDLE}, objectSelector: {matchLabels: {do: success}}}
  - {<<: *hook, name: conflict.example.com, clientConfig: {url: $WEBHOOKS/conflict, caBundle: $CA_BUNDLE}, objectSelector: {matchLabels: {do: conflict}}}
  - {<<: *hook, name: nulls.example.com, clientConfig: {url: $WEBHOOKS/nulls, caBundle: $CA_BUNDLE}, objectSelector: {matchLabels: {do: nulls}}}
  - {<<: *hook, name: float.example.com, clientConfig: {url: $WEBHOOKS/float, caBundle: $CA_BUNDLE}, objectSelector: {matchLabels: {do: float}}}
  - {<<: *hook, name: label.example.com, clientConfig: {url: $WEBHOOKS/label, caBundle: $CA_BUNDLE}, objectSelector: {matchLabels: {do: label}}}
  - {<<: *hook, name: extra.example.com, clientConfig: {url: $WEBHOOKS/extra, caBundle: $CA_BUNDLE}, objectSelector: {matchLabels: {do: extra}}}
  - {<<: *hook, name: bare.example.com, clientConfig: {url: $WEBHOOKS/bare, caBundle: $CA_BUNDLE}, objectSelector: {matchLabels: {do: bare}}}
  - {<<: *hook, name: uid.example.com, clientConfig: {url: $WEBHOOKS/uid, caBundle: $CA_BUNDLE}, objectSelector: {matchLabels: {do: uid}}}
  - {<<: *hook, name: late.example.com, clientConfig: {url: $WEBHOOKS/late, caBundle: $CA_BUNDLE}, objectSelector: {matchLabels: {do: late}}}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingWebhookConfiguration
  metadata: {name: odd}
  webhooks:
  - {<<: *hook, name: see.example.com, clientConfig: {url: $WEBHOOKS/see, caBundle: $CA_BUNDLE}, objectSelector: {matchLabels: {see: "yes"}}}
  - {<<: *hook, name: patches.example.com, clientConfig: {url: $WEBHOOKS/label, caBundle: $CA_BUNDLE}, objectSelector: {matchLabels: {do: validate}}}
webhooks:
  warnings: {response: {warnings: [twice, twice, "", "a \"quote\" and a \\", "two\nlines", "ünï ✓"]}}
  details: {response: {allowed: false, status: {code: 422, reason: Invalid, details: {name: x, kind: Pool, retryAfterSeconds: 0, causes: [{reason: FieldValueInvalid, field: spec.size, message: wrong}]}}}}
  success: {response: {allowed: false, status: {status: Success, code: 200}}}
  conflict: {response: {allowed: false, status: {code: 409, reason: AlreadyExists, message: taken}}}
  nulls: {patch: [{op: add, path: /spec/size, value: null}, {op: add, path: /spec/note, value: null}]}
  float: {patch: [{op: add, path: /spec/size, value: 1.5}]}
  label: {patch: [{op: add, path: /metadata/labels/count, value: 3}]}
  extra: {patch: [{op: add, path: /metadata/extra, value: 3}, {op: add, path: /metadata/annotations, value: {}}]}
  bare: {patch: [{op: remove, path: /metadata}]}
  uid: {response: {uid: another}}
  late: {patch: [{op: add, path: /spec/note, value: mutated}]}
  see: {}
steps:
- {verb: create, object: {apiVersion: example.com/v1, kind: Pool, metadata: {name: a, labels: {do: warnings}}}}
- {verb: create, object: {apiVersion: example.com/v1, kind: Pool, metadata: {name: b, labels: {do: details}}}}
- {verb: create, object: {apiVersion: example.com/v1, kind: Pool, metadata: {name: b, labels: {do: success}}}}
- {verb: create, object: {apiVersion: example.com/v1, kind: Pool, metadata: {generateName: b-, labels: {do: conflict}}}}
- {verb: create, object: {apiVersion: example.com/v1, kind: Pool, metadata: {name: c, labels: {do: nulls, see: "yes"}}}}
- {verb: create, object: {apiVersion: example.com/v1, kind: Pool, metadata: {name: d, labels: {do: float}}}}
- {verb: create, object: {apiVersion: example.com/v1, kind: Pool, metadata: {name: e, labels: {do: label}}}}
- {verb: list, object: {apiVersion: example.com/v1, kind: Pool}, fieldSelector: metadata.name=e}
- {verb: create, object: &f {apiVersion: example.com/v1, kind: Pool, metadata: {name: f, labels: {do: extra, see: "yes"}}}}
- {verb: update, object: *f}
- {verb: patch, patchType: merge, patch: {}, object: *f}
- {verb: create, object: {apiVersion: example.com/v1, kind: Pool, metadata: {name: g, labels: {do: bare}}}}
- {verb: create, object: {apiVersion: example.com/v1, kind: Pool, metadata: {name: h, labels: {do: uid}}}}
- {verb: create, object: {apiVersion: example.com/v1, kind: Pool, metadata: {name: i, labels: {do: validate}}}}
- {verb: apply, object: &j {apiVersion: example.com/v1, kind: Pool, metadata: {name: j, labels: {do: late, see: "yes"}, finalizers: [example.com/a]}, spec: {note: mine}}}
- {verb: apply, object: *j}
- {verb: delete, object: *j}
- {verb: patch, patchType: merge, patch: {metadata: {labels: {do: null}}}, object: *j}
- {verb: delete, body: {propagationPolicy: Foreground}, object: *j}
- {verb: delete, body: {propagationPolicy: Background}, object: *j}
- {verb: patch, patchType: merge, patch: {metadata: {finalizers: null}, spec: {size: 2}}, object: *j}
