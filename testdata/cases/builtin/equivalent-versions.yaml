about: Built-in kinds with two versions or two groups, as webhooks, policies and field managers see them.
setup:
- apiVersion: admissionregistration.k8s.io/v1
  kind: MutatingWebhookConfiguration
  metadata: {name: old}
  webhooks:
  - &hook
    name: scaler.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {url: $WEBHOOKS/scaler, caBundle: $CA_BUNDLE}
    rules: [{apiGroups: [autoscaling], apiVersions: [v1], operations: [CREATE, UPDATE, DELETE], resources: [horizontalpodautoscalers, horizontalpodautoscalers/status]}]
    objectSelector: {matchLabels: {see: "yes"}}
  - <<: *hook
    name: event.example.com
    clientConfig: {url: $WEBHOOKS/see, caBundle: $CA_BUNDLE}
    rules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [events]}]
  - <<: *hook
    name: scale.example.com
    clientConfig: {url: $WEBHOOKS/see, caBundle: $CA_BUNDLE}
    objectSelector: {}
    rules: [{apiGroups: ["*"], apiVersions: ["*"], operations: ["*"], resources: ["*/scale", bindings, pods/binding]}]
- apiVersion: admissionregistration.k8s.io/v1
  kind: MutatingAdmissionPolicy
  metadata: {name: scaler}
  spec:
    reinvocationPolicy: IfNeeded
    matchConstraints: {objectSelector: {matchLabels: {mutate: "yes"}}, resourceRules: [{apiGroups: [autoscaling], apiVersions: [v1], operations: [CREATE], resources: [horizontalpodautoscalers]}]}
    mutations: [{patchType: ApplyConfiguration, applyConfiguration: {expression: "Object{spec: Object.spec{targetCPUUtilizationPercentage: 33}}"}}]
- {apiVersion: admissionregistration.k8s.io/v1, kind: MutatingAdmissionPolicyBinding, metadata: {name: scaler}, spec: {policyName: scaler}}
- apiVersion: admissionregistration.k8s.io/v1
  kind: MutatingAdmissionPolicy
  metadata: {name: scale}
  spec:
    reinvocationPolicy: Never
    matchConstraints: {resourceRules: [{apiGroups: [apps], apiVersions: [v1], operations: [UPDATE], resources: [statefulsets/scale]}]}
    mutations: [{patchType: ApplyConfiguration, applyConfiguration: {expression: "Object{spec: Object.spec{replicas: 7}}"}}]
- {apiVersion: admissionregistration.k8s.io/v1, kind: MutatingAdmissionPolicyBinding, metadata: {name: scale}, spec: {policyName: scale}}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicy
  metadata: {name: event}
  spec:
    matchConstraints: {objectSelector: {matchLabels: {see: "yes"}}, resourceRules: [{apiGroups: [events.k8s.io], apiVersions: [v1], operations: [CREATE], resources: [events]}]}
    validations: [{expression: "false", messageExpression: "[string(object.apiVersion), request.kind.group, request.requestKind.group, string(object.note)].join(' ')"}]
- {apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicyBinding, metadata: {name: event}, spec: {policyName: event, validationActions: [Warn]}}
webhooks:
  scaler: {patch: [{op: add, path: /spec/minReplicas, value: 2}]}
  see: {}
steps:
- {verb: create, object: &a {apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: a, labels: {see: "yes"}}, spec: &spec {scaleTargetRef: &target {apiVersion: apps/v1, kind: Deployment, name: a}, maxReplicas: 3, metrics: [{type: Resource, resource: {name: memory, target: {type: Utilization, averageUtilization: 5}}}], behavior: {scaleUp: {selectPolicy: Min}}}}}
- {verb: patch, patchType: merge, subresource: status, patch: {status: {desiredReplicas: 2}}, object: *a}
- {verb: delete, object: *a}
- {verb: create, object: {apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: b, labels: {mutate: "yes"}}, spec: *spec}}
- {verb: apply, fieldManager: new, object: {apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: c}, spec: *spec}}
- {verb: apply, fieldManager: old, object: &c {apiVersion: autoscaling/v1, kind: HorizontalPodAutoscaler, metadata: {name: c}, spec: {scaleTargetRef: *target, maxReplicas: 3, targetCPUUtilizationPercentage: 9}}}
- {verb: apply, fieldManager: old, force: true, object: *c}
- {verb: create, object: {apiVersion: v1, kind: Event, metadata: {name: core, labels: {see: "yes"}}, involvedObject: &about {kind: Pod, name: a, namespace: default}, message: hello}}
- {verb: create, object: {apiVersion: events.k8s.io/v1, kind: Event, metadata: {name: new, labels: {see: "yes"}}, regarding: *about, note: hello, eventTime: "2020-01-01T00:00:00.000000Z", action: a, reason: r, type: Normal, reportingController: example.com/a, reportingInstance: a}}
- {verb: apply, fieldManager: other, object: {apiVersion: events.k8s.io/v1, kind: Event, metadata: {name: core}, note: changed}}
- {verb: patch, patchType: strategic, patch: {count: 2}, object: {apiVersion: v1, kind: Event, metadata: {name: new}}}
- {verb: apply, object: &set {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: a}, spec: {replicas: 1, selector: {matchLabels: {a: b}}, template: &template {metadata: {labels: {a: b}}, spec: &pod {containers: [{name: a, image: a}]}}}}}
- {verb: patch, patchType: merge, subresource: scale, fieldManager: scaler, patch: {spec: {replicas: 2}}, object: *set}
- {verb: apply, object: *set}
- {verb: create, object: &rc {apiVersion: v1, kind: ReplicationController, metadata: {name: a}, spec: {template: *template}}}
- {verb: apply, subresource: scale, fieldManager: scaler, force: true, body: {apiVersion: autoscaling/v1, kind: Scale, metadata: {name: a}, spec: {replicas: 4}}, object: *rc}
- {verb: delete, object: *rc}
- {verb: create, object: &p {apiVersion: v1, kind: Pod, metadata: {name: a}, spec: *pod}}
- {verb: create, object: {apiVersion: v1, kind: Binding, metadata: {name: a, labels: {from: binding}, annotations: {from: binding}}, target: {name: node}}}
- {verb: get, object: *p}
