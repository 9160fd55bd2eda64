about: >
  NodeDeclaredFeatures and KubeletInUserNamespace in a Node's status, and what a binding does under
  PodTopologyLabelsAdmission and ClearingNominatedNodeNameAfterBinding.
setup:
- &node {apiVersion: v1, kind: Node, metadata: {name: one, labels: {topology.kubernetes.io/zone: north}}}
- &pod {apiVersion: v1, kind: Pod, metadata: {name: web}, spec: {containers: [{name: c, image: i}]}}
steps:
- {verb: patch, subresource: status, object: *node, patchType: merge, patch: {status: {declaredFeatures: [Example], nodeInfo: {runningInUserNamespace: true}}}}
- {verb: patch, subresource: status, object: *pod, patchType: merge, patch: {status: {nominatedNodeName: one}}}
- {verb: create, subresource: web/binding, object: *pod, body: {apiVersion: v1, kind: Binding, metadata: {name: web}, target: {name: one}}}
- {verb: get, object: *pod}
