about: What a later release refuses must not hide, in an older one, the other mistakes of the same object.
webhooks:
  spoil: {patch: [{op: add, path: /metadata/labels, value: {a: 1}}]}
setup:
- {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: things.example.com},
  spec: {group: example.com, scope: Namespaced, names: {plural: things, kind: Thing}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]}}
- apiVersion: admissionregistration.k8s.io/v1
  kind: MutatingWebhookConfiguration
  metadata: {name: spoil}
  webhooks:
  - {name: spoil.example.com, admissionReviewVersions: [v1], sideEffects: None, clientConfig: {url: $WEBHOOKS/spoil, caBundle: $CA_BUNDLE},
    rules: [{apiGroups: [example.com], apiVersions: [v1], operations: [CREATE], resources: [things]}]}
steps:
- {verb: create, object: {apiVersion: example.com/v1, kind: Thing, metadata: {name: fine}}}
- {verb: create, object: {apiVersion: example.com/v1, kind: Thing, metadata: {name: Not_Fine}}}
- verb: create
  object: {apiVersion: v1, kind: Pod, metadata: {name: restarts}, spec: {containers: [{name: Not_Fine, image: i}],
    initContainers: &restarting [{name: first, image: i, resizePolicy: [{resourceName: cpu, restartPolicy: RestartContainer}]}]}}
- verb: create
  object: {apiVersion: apps/v1, kind: Deployment, metadata: {name: restarts}, spec: {selector: {matchLabels: {a: b}},
    template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}], initContainers: *restarting}}}}
- verb: create
  object: {apiVersion: batch/v1, kind: CronJob, metadata: {name: restarts}, spec: {schedule: "@daily", jobTemplate: {spec: {template: {spec: {
    restartPolicy: OnFailure, containers: [{name: c, image: i}], initContainers: *restarting}}}}}}
- verb: create
  object: &set {apiVersion: apps/v1, kind: DaemonSet, metadata: {name: later}, spec: {selector: {matchLabels: {a: b}},
    template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}]}}}}
- {verb: patch, object: *set, patchType: merge, patch: {spec: {minReadySeconds: -1, template: {spec: {initContainers: *restarting}}}}}
- {verb: patch, object: *set, patchType: merge, patch: {spec: {template: {spec: {initContainers: *restarting}}}}}
- {verb: create, object: {apiVersion: v1, kind: Namespace, metadata: {name: labelled, labels: {a/b/c: d}}}}
