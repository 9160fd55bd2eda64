about: Policies and a webhook that match every resource, and what they see of subresources, deletes and configuration.
setup:
- {apiVersion: v1, kind: Namespace, metadata: {name: watched, labels: {watch: "yes"}}}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicy
  metadata: {name: tell}
  spec:
    matchConstraints:
      resourceRules: [{apiGroups: ["*"], apiVersions: ["*"], operations: ["*"], resources: ["*/*"]}]
    matchConditions: [{name: mine, expression: "request.userInfo.username == 'admin'"}]
    validations:
    - expression: "false"
      messageExpression: >-
        [request.operation, request.kind.kind, request.resource.version, request.?subResource.orValue('-'), request.?name.orValue('none').split('-')[0],
        request.?namespace.orValue('-'), string(object == null), string(oldObject == null), string(namespaceObject == null)].join(' ')
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicyBinding
  metadata: {name: tell}
  spec: {policyName: tell, validationActions: [Warn]}
- apiVersion: admissionregistration.k8s.io/v1
  kind: MutatingAdmissionPolicy
  metadata: {name: mark}
  spec:
    reinvocationPolicy: Never
    matchConstraints:
      namespaceSelector: {matchLabels: {watch: "yes"}}
      resourceRules: [{apiGroups: ["*"], apiVersions: ["*"], operations: [CREATE, UPDATE, CONNECT], resources: ["*/*"], scope: Namespaced}]
    mutations:
    - patchType: ApplyConfiguration
      applyConfiguration: {expression: "Object{metadata: Object.metadata{annotations: {'marked': request.operation}}}"}
- apiVersion: admissionregistration.k8s.io/v1
  kind: MutatingAdmissionPolicyBinding
  metadata: {name: mark}
  spec: {policyName: mark}
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingWebhookConfiguration
  metadata: {name: old-versions}
  webhooks:
  - name: old.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {url: $WEBHOOKS/old, caBundle: $CA_BUNDLE}
    namespaceSelector: {matchLabels: {watch: "yes"}}
    rules:
    - {apiGroups: [autoscaling], apiVersions: [v1], operations: ["*"], resources: [horizontalpodautoscalers]}
    - {apiGroups: [""], apiVersions: [v1], operations: ["*"], resources: [events, pods/eviction, pods/binding]}
    - {apiGroups: [apps], apiVersions: [v1], operations: ["*"], resources: ["*/scale"]}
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
      subresources: {scale: {specReplicasPath: .spec.size, statusReplicasPath: .status.size}}
      schema:
        openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}
webhooks: {old: {}}
steps:
- verb: create
  object:
    apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: db, namespace: watched}
    spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}]}}}
- {verb: patch, patchType: merge, subresource: scale, patch: {spec: {replicas: 2}}, object: &db {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: db, namespace: watched}}}
- {verb: patch, patchType: merge, subresource: status, patch: {status: {replicas: 2}}, object: *db}
- {verb: apply, object: {apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: h, namespace: watched}, spec: {maxReplicas: 2, scaleTargetRef: {apiVersion: apps/v1, kind: StatefulSet, name: db}}}}
- {verb: create, object: {apiVersion: events.k8s.io/v1, kind: Event, metadata: {name: e, namespace: watched}, eventTime: "2020-01-01T00:00:00.000000Z", type: Normal, action: a, reason: r, reportingController: c, reportingInstance: i, regarding: {namespace: watched}}}
- {verb: create, object: {apiVersion: v1, kind: Pod, metadata: {name: p, namespace: watched}, spec: {containers: [{name: c, image: i}]}}}
- {verb: create, subresource: p/binding, body: {apiVersion: v1, kind: Binding, metadata: {name: p}, target: {name: node}}, object: &p {apiVersion: v1, kind: Pod, metadata: {name: p, namespace: watched}}}
- {verb: create, subresource: p/eviction, body: {apiVersion: policy/v1, kind: Eviction, metadata: {name: p}}, object: *p}
- {verb: create, object: {apiVersion: v1, kind: ConfigMap, metadata: {generateName: c-, namespace: watched}}}
- {verb: create, object: {apiVersion: authorization.k8s.io/v1, kind: SubjectAccessReview, spec: {user: nobody, nonResourceAttributes: {path: /x, verb: get}}, metadata: {}}}
- {verb: patch, patchType: merge, patch: {metadata: {labels: {a: b}}}, object: {apiVersion: v1, kind: Namespace, metadata: {name: watched}}}
- {verb: patch, patchType: merge, patch: {metadata: {labels: {a: b}}}, object: {apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicyBinding, metadata: {name: tell}}}
- {verb: create, subresource: "p/exec", body: "", object: *p}
- {verb: create, object: {apiVersion: v1, kind: ServiceAccount, metadata: {name: a, namespace: watched}}}
- {verb: create, subresource: a/token, body: {apiVersion: authentication.k8s.io/v1, kind: TokenRequest, spec: {}}, object: {apiVersion: v1, kind: ServiceAccount, metadata: {name: a, namespace: watched}}}
- {verb: create, object: {apiVersion: example.com/v1, kind: Pool, metadata: {name: p, namespace: watched}, spec: {size: 1}}}
- {verb: patch, patchType: merge, subresource: scale, patch: {spec: {replicas: 2}}, object: &pool {apiVersion: example.com/v1, kind: Pool, metadata: {name: p, namespace: watched}}}
- {verb: delete, object: {apiVersion: admissionregistration.k8s.io/v1, kind: MutatingAdmissionPolicyBinding, metadata: {name: mark}}}
- {verb: patch, patchType: merge, subresource: scale, patch: {spec: {replicas: 2}}, object: *pool}
- {verb: create, subresource: p/eviction, dryRun: true, body: {apiVersion: policy/v1, kind: Eviction, metadata: {name: p}}, object: *p}
- {verb: patch, patchType: merge, subresource: scale, patch: {spec: {replicas: 2}}, object: *db}
- {verb: delete, object: *db}
