about: A built-in field that a release lacks is unknown there, and one that has since been removed is not.
steps:
- verb: create
  object: &pod {apiVersion: v1, kind: Pod, metadata: {name: web}, spec: {containers: [{name: c, image: i}], schedulingGroup: {podGroupName: g},
    volumes: [{name: v, emptyDir: {mode: 511}}], workloadRef: {name: w, podGroup: g}, zzz: 1}}
  fieldValidation: Strict
- {verb: create, object: *pod, fieldValidation: Warn}
- verb: create
  fieldValidation: Ignore
  object: &deployment {apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {selector: {matchLabels: {a: b}},
    template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i, livenessProbe: {httpGet: {port: 80, protocol: HTTP2}}}]}}}}
- {verb: patch, object: *deployment, patchType: strategic, patch: &group {spec: {template: {spec: {schedulingGroup: {podGroupName: g}}}}}}
- {verb: patch, object: *deployment, patchType: strategic, patch: *group, fieldValidation: Strict}
- {verb: patch, object: *deployment, patchType: merge, patch: *group}
- {verb: patch, object: *deployment, patchType: merge, patch: *group, fieldValidation: Strict}
- {verb: apply, object: *deployment, fieldManager: applier}
- verb: apply
  fieldManager: applier
  object: {apiVersion: v1, kind: Pod, metadata: {name: applied}, spec: {containers: [{name: c, image: i}], workloadRef: {name: w, podGroup: g}}}
- {verb: create, object: &csi {apiVersion: storage.k8s.io/v1, kind: CSINode, metadata: {name: one}, spec: {drivers: []}}}
- {verb: patch, object: *csi, patchType: merge, patch: {metadata: {labels: {a: b}}}, fieldValidation: Strict}
- {verb: get, subresource: status, object: *csi}
