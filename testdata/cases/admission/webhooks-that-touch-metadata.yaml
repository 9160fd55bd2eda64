about: Mutating webhooks that change names, namespaces, managedFields, status and a Scale, or that meet a CRD.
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
      subresources: {status: {}, scale: {specReplicasPath: .spec.size, statusReplicasPath: .status.size}}
      schema: &open
        openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}
- apiVersion: admissionregistration.k8s.io/v1
  kind: MutatingWebhookConfiguration
  metadata: {name: meddlers}
  webhooks:
  - &hook
    name: rename.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {url: $WEBHOOKS/rename, caBundle: $CA_BUNDLE}
    objectSelector: {matchLabels: {do: rename}}
    rules: [{apiGroups: ["", example.com], apiVersions: [v1], operations: [CREATE, UPDATE, DELETE], resources: [configmaps, pools, namespaces]}]
  - {<<: *hook, name: move.example.com, clientConfig: {url: $WEBHOOKS/move, caBundle: $CA_BUNDLE}, objectSelector: {matchLabels: {do: move}}}
  - {<<: *hook, name: fields.example.com, clientConfig: {url: $WEBHOOKS/fields, caBundle: $CA_BUNDLE}, objectSelector: {matchLabels: {do: fields}}}
  - {<<: *hook, name: system.example.com, clientConfig: {url: $WEBHOOKS/system, caBundle: $CA_BUNDLE}, objectSelector: {matchLabels: {do: system}}}
  - {<<: *hook, name: kind.example.com, clientConfig: {url: $WEBHOOKS/kind, caBundle: $CA_BUNDLE}, objectSelector: {matchLabels: {do: kind}}}
  - <<: *hook
    name: scale.example.com
    clientConfig: {url: $WEBHOOKS/scale, caBundle: $CA_BUNDLE}
    objectSelector: {}
    rules: [{apiGroups: [example.com], apiVersions: [v1], operations: [UPDATE], resources: [pools/scale]}]
  - <<: *hook
    name: definition.example.com
    clientConfig: {url: $WEBHOOKS/definition, caBundle: $CA_BUNDLE}
    objectSelector: {matchLabels: {do: define}}
    rules: [{apiGroups: [apiextensions.k8s.io], apiVersions: ["*"], operations: [CREATE], resources: ["*"]}]
webhooks:
  rename: {patch: [{op: add, path: /metadata/name, value: renamed}]}
  move: {patch: [{op: add, path: /metadata/namespace, value: kube-public}]}
  fields: {patch: [{op: add, path: /metadata/managedFields, value: [{manager: x, operation: Neither}]}]}
  system: {patch: [{op: add, path: /metadata/generation, value: 7}, {op: add, path: /metadata/deletionTimestamp, value: "2020-01-01T00:00:00Z"}, {op: add, path: /status, value: {size: 3}}]}
  kind: {patch: [{op: add, path: /kind, value: Secret}]}
  scale: {patch: [{op: add, path: /spec/replicas, value: 9}]}
  definition: {patch: [{op: remove, path: /spec/names/singular}, {op: add, path: /spec/names/shortNames, value: [tk]}]}
steps:
- {verb: create, object: {apiVersion: example.com/v1, kind: Pool, metadata: {name: a, namespace: default, labels: {do: rename}}}}
- {verb: delete, object: {apiVersion: example.com/v1, kind: Pool, metadata: {name: renamed, namespace: default}}}
- {verb: apply, object: {apiVersion: example.com/v1, kind: Pool, metadata: {name: b, namespace: default, labels: {do: rename}}}}
- {verb: create, object: {apiVersion: example.com/v1, kind: Pool, metadata: {name: c, namespace: default, labels: {do: move}}}}
- {verb: create, object: {apiVersion: example.com/v1, kind: Pool, metadata: {name: d, namespace: default, labels: {do: fields}}}}
- {verb: create, object: {apiVersion: example.com/v1, kind: Pool, metadata: {name: e, namespace: default, labels: {do: system}}}}
- {verb: create, object: {apiVersion: example.com/v1, kind: Pool, metadata: {name: f, namespace: default, labels: {do: kind}}}}
- {verb: create, object: {apiVersion: example.com/v1, kind: Pool, metadata: {name: g, namespace: default}, spec: {size: 1}}}
- {verb: patch, patchType: merge, patch: {metadata: {labels: {do: rename}}}, object: &g {apiVersion: example.com/v1, kind: Pool, metadata: {name: g, namespace: default}}}
- {verb: patch, patchType: merge, patch: {metadata: {labels: {do: system}}}, object: *g}
- {verb: patch, patchType: merge, patch: {metadata: {labels: {do: kind}}}, object: *g}
- {verb: update, object: {apiVersion: example.com/v1, kind: Pool, metadata: {name: g, namespace: default, labels: {do: move}}}}
- {verb: patch, patchType: merge, subresource: scale, patch: {spec: {replicas: 2}}, object: *g}
- {verb: update, subresource: scale, body: {apiVersion: autoscaling/v1, kind: Scale, metadata: {name: g, namespace: default}, spec: {replicas: -1}}, object: *g}
- {verb: create, object: {apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: default, labels: {do: kind}}}}
- {verb: create, object: {apiVersion: v1, kind: ConfigMap, metadata: {name: b, namespace: default, labels: {do: system}}}}
- {verb: apply, object: {apiVersion: v1, kind: ConfigMap, metadata: {name: c, namespace: default, labels: {do: fields}}}}
- {verb: create, object: {apiVersion: v1, kind: Namespace, metadata: {name: a, labels: {do: rename}}}}
- {verb: create, object: {apiVersion: v1, kind: Namespace, metadata: {name: b, labels: {do: move}}}}
- verb: create
  object:
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata: {name: tanks.example.com, labels: {do: define}}
    spec: {group: example.com, scope: Cluster, names: {kind: Tank, plural: tanks, singular: one}, versions: [{name: v1, served: true, storage: true, schema: *open}]}
