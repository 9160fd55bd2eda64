about: The admission configuration gives PodSecurity defaults and exemptions, limits a priority class to quotas that cover it, and configures two optional plugins.
serverFlags: --enable-admission-plugins=PodNodeSelector,PodTolerationRestriction
admissionConfiguration:
  apiVersion: apiserver.config.k8s.io/v1
  kind: AdmissionConfiguration
  plugins:
  - name: PodSecurity
    configuration:
      apiVersion: pod-security.admission.config.k8s.io/v1
      kind: PodSecurityConfiguration
      defaults: {enforce: baseline, enforce-version: v1.30, warn: restricted}
      exemptions: {namespaces: [kube-system], usernames: [operator], runtimeClasses: [sandbox]}
  - name: ResourceQuota
    configuration:
      apiVersion: apiserver.config.k8s.io/v1
      kind: ResourceQuotaConfiguration
      limitedResources:
      - resource: pods
        matchScopes: [{scopeName: PriorityClass, operator: In, values: [urgent]}]
      - {resource: persistentvolumeclaims, matchContains: [.storageclass.storage.k8s.io/requests.storage]}
  - name: PodNodeSelector
    configuration:
      podNodeSelectorPluginConfig: {clusterDefaultNodeSelector: pool=general}
  - name: PodTolerationRestriction
    configuration:
      apiVersion: podtolerationrestriction.admission.k8s.io/v1alpha1
      kind: Configuration
      default: [{key: spot, operator: Exists, effect: NoSchedule}]
setup:
- {apiVersion: v1, kind: Namespace, metadata: {name: open, labels: {pod-security.kubernetes.io/enforce: privileged}}}
- {apiVersion: node.k8s.io/v1, kind: RuntimeClass, metadata: {name: sandbox}, handler: sandbox}
- {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: urgent}, value: 1000}
- apiVersion: v1
  kind: ResourceQuota
  metadata: {name: urgent, namespace: open}
  spec: {hard: {pods: "5"}, scopeSelector: {matchExpressions: [{scopeName: PriorityClass, operator: In, values: [urgent]}]}}
steps:
- {verb: create, object: {apiVersion: v1, kind: Pod, metadata: {name: host}, spec: {hostNetwork: true, containers: [{name: c, image: i}]}}}
- {verb: create, object: {apiVersion: v1, kind: Pod, metadata: {name: plain}, spec: {containers: [{name: c, image: i}]}}}
- {verb: create, object: {apiVersion: v1, kind: Pod, metadata: {name: host, namespace: kube-system}, spec: {hostNetwork: true, containers: [{name: c, image: i}]}}}
- {verb: create, object: {apiVersion: v1, kind: Pod, metadata: {name: host, namespace: open}, spec: {hostNetwork: true, containers: [{name: c, image: i}]}}}
- verb: create
  as: {user: operator, groups: [system:masters]}
  object: {apiVersion: v1, kind: Pod, metadata: {name: operator}, spec: {hostNetwork: true, containers: [{name: c, image: i}]}}
- {verb: create, object: {apiVersion: v1, kind: Pod, metadata: {name: sandbox}, spec: {runtimeClassName: sandbox, hostNetwork: true, containers: [{name: c, image: i}]}}}
- {verb: create, object: {apiVersion: v1, kind: Namespace, metadata: {name: exempt-not, labels: {pod-security.kubernetes.io/enforce: restricted}}}}
- {verb: create, object: {apiVersion: v1, kind: Pod, metadata: {name: urgent}, spec: {priorityClassName: urgent, containers: [{name: c, image: i}]}}}
- {verb: create, object: {apiVersion: v1, kind: Pod, metadata: {name: urgent, namespace: open}, spec: {priorityClassName: urgent, containers: [{name: c, image: i}]}}}
- verb: create
  object: {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: gold}, spec: {storageClassName: gold, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}
- {verb: create, object: {apiVersion: v1, kind: Pod, metadata: {name: elsewhere}, spec: {nodeSelector: {pool: gpu}, containers: [{name: c, image: i}]}}}
