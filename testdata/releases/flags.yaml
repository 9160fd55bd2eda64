about: Gates that are set against their defaults, and API versions and resources that are switched on and off.
serverFlags: >-
  --feature-gates=ContainerStopSignals=true,MutatingAdmissionPolicy=true,StrictIPCIDRValidation=false,HPAScaleToZero=true
  --runtime-config=admissionregistration.k8s.io/v1beta1=true,resource.k8s.io/v1beta2=true,policy/v1=false,batch/v1/cronjobs=false
steps:
- {verb: create, object: {apiVersion: v1, kind: Pod, metadata: {name: signal}, spec: {os: {name: linux}, containers: [{name: c, image: i, lifecycle: {stopSignal: SIGUSR1}}]}}}
- {verb: create, object: {apiVersion: v1, kind: Pod, metadata: {name: lax}, spec: {hostAliases: [{ip: 010.0.0.1, hostnames: [a]}], containers: [{name: c, image: i}]}}}
- {verb: list, object: {apiVersion: policy/v1, kind: PodDisruptionBudget}}
- {verb: list, object: {apiVersion: batch/v1, kind: CronJob}}
- {verb: list, object: {apiVersion: batch/v1, kind: Job}}
- verb: create
  object:
    apiVersion: admissionregistration.k8s.io/v1beta1
    kind: MutatingAdmissionPolicy
    metadata: {name: label}
    spec:
      reinvocationPolicy: Never
      matchConstraints: {resourceRules: [{operations: [CREATE], apiGroups: [resource.k8s.io], apiVersions: [v1], resources: [deviceclasses]}]}
      mutations: [{patchType: JSONPatch, jsonPatch: {expression: '[JSONPatch{op: "add", path: "/metadata/labels", value: {"seen": "yes"}}]'}}]
- {verb: create, object: {apiVersion: admissionregistration.k8s.io/v1beta1, kind: MutatingAdmissionPolicyBinding, metadata: {name: label}, spec: {policyName: label}}}
- {verb: create, object: {apiVersion: resource.k8s.io/v1beta2, kind: DeviceClass, metadata: {name: gpu}, spec: {}}}
- {verb: get, object: {apiVersion: resource.k8s.io/v1, kind: DeviceClass, metadata: {name: gpu}}}
