about: Only a ServiceCIDR that is ready, and is not being deleted, gives addresses. The Namespaces give the server time to notice.
setup:
- {apiVersion: networking.k8s.io/v1, kind: ServiceCIDR, metadata: {name: unready}, spec: {cidrs: [10.1.0.0/24]}}
- {apiVersion: networking.k8s.io/v1, kind: ServiceCIDR, metadata: {name: going, finalizers: [example.com/hold]}, spec: {cidrs: [10.2.0.0/24]}}
steps:
- {verb: create, object: {apiVersion: v1, kind: Service, metadata: {name: a}, spec: {clusterIP: 10.1.0.5, ports: [{port: 80}]}}}
- verb: patch
  patchType: merge
  subresource: status
  patch: {status: {conditions: [{type: Ready, status: "False", reason: Testing, message: "", lastTransitionTime: "2020-01-01T00:00:00Z"}]}}
  object: {apiVersion: networking.k8s.io/v1, kind: ServiceCIDR, metadata: {name: unready}}
- {verb: delete, object: {apiVersion: networking.k8s.io/v1, kind: ServiceCIDR, metadata: {name: going}}}
- {verb: create, object: {apiVersion: v1, kind: Namespace, metadata: {name: pause}}}
- {verb: create, object: {apiVersion: v1, kind: Service, metadata: {name: b}, spec: {clusterIP: 10.1.0.6, ports: [{port: 80}]}}}
- {verb: create, object: {apiVersion: v1, kind: Service, metadata: {name: b}, spec: {clusterIP: 10.2.0.6, ports: [{port: 80}]}}}
- {verb: patch, patchType: merge, patch: {spec: {ports: [{port: 81}]}}, object: {apiVersion: v1, kind: Service, metadata: {name: a}}}
