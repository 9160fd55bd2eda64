# want is the verdict that each was written for. needs is what a viewer may not read and would need for it.
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: own, namespace: shop, annotations: {want: admitted}}
spec: {hostnames: [www.shop.example.com]}
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: foreign, namespace: shop, annotations: {want: denied, needs: validatingadmissionpolicies.admissionregistration.k8s.io}}
spec: {hostnames: [www.example.com]}
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: lost, namespace: absent, annotations: {want: denied}}
spec: {}
---
apiVersion: gateway.networking.k8s.io/v1
kind: GRPCRoute
metadata: {name: third, namespace: shop, annotations: {want: denied}}
spec: {}
---
apiVersion: gateway.networking.k8s.io/v1
kind: GatewayClass
metadata: {name: deployed, annotations: {want: denied, needs: gatewayclasses.gateway.networking.k8s.io}}
spec: {controllerName: example.com/two}
---
apiVersion: v1
kind: Pod
metadata: {name: small, namespace: shop, annotations: {want: admitted}}
spec: {containers: [{name: a, image: a}]}
---
apiVersion: v1
kind: Pod
metadata: {name: over-quota, namespace: shop, annotations: {want: denied}}
spec: {containers: [{name: a, image: a, resources: {requests: {cpu: 1500m}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: over-limit, namespace: shop, annotations: {want: denied}}
spec: {containers: [{name: a, image: a, resources: {requests: {cpu: 100m}, limits: {cpu: "3"}}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: on-host, namespace: shop, annotations: {want: denied}}
spec: {hostNetwork: true, containers: [{name: a, image: a}]}
---
apiVersion: v1
kind: Pod
metadata: {name: urgent, namespace: shop, annotations: {want: admitted, needs: priorityclasses.scheduling.k8s.io}}
spec: {priorityClassName: urgent, containers: [{name: a, image: a}]}
---
apiVersion: v1
kind: Pod
metadata: {name: classless, namespace: shop, annotations: {want: denied}}
spec: {priorityClassName: absent, containers: [{name: a, image: a}]}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: data, namespace: shop, annotations: {want: admitted}}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: v1
kind: Service
metadata: {name: pinned, namespace: shop, annotations: {want: admitted, needs: servicecidrs.networking.k8s.io}}
spec: {clusterIP: 10.96.0.11, ports: [{port: 80}]}
---
apiVersion: v1
kind: Service
metadata: {name: dns, namespace: shop, annotations: {want: admitted}}
spec: {clusterIP: 10.96.0.10, ports: [{port: 54}]}
---
apiVersion: v1
kind: Service
metadata: {name: dns, namespace: shop, annotations: {want: denied}}
spec: {clusterIP: 10.96.0.12, ports: [{port: 53}]}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web, namespace: shop, annotations: {want: admitted}}
spec:
  selector: {matchLabels: {app: web}}
  template: {metadata: {labels: {app: web}}, spec: {containers: [{name: web, image: "web:2"}]}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web, namespace: shop, annotations: {want: denied}}
spec:
  selector: {matchLabels: {app: other}}
  template: {metadata: {labels: {app: other}}, spec: {containers: [{name: web, image: "web:2"}]}}
