about: A cluster with only an IPv6 range refuses IPv4, though a ServiceCIDR has such a range.
serverFlags: --service-cluster-ip-range=fd00:10::/64
setup:
- {apiVersion: networking.k8s.io/v1, kind: ServiceCIDR, metadata: {name: four}, spec: {cidrs: [10.96.0.0/16]}}
steps:
- {verb: create, object: {apiVersion: v1, kind: Service, metadata: {name: a}, spec: {clusterIP: 10.96.0.10, ports: [{port: 80}]}}}
- {verb: create, object: {apiVersion: v1, kind: Service, metadata: {name: a}, spec: {ipFamilies: [IPv4], ports: [{port: 80}]}}}
- {verb: create, object: {apiVersion: v1, kind: Service, metadata: {name: a}, spec: {ipFamilyPolicy: RequireDualStack, ports: [{port: 80}]}}}
- {verb: create, object: {apiVersion: v1, kind: Service, metadata: {name: a}, spec: {ipFamilyPolicy: PreferDualStack, clusterIP: "fd00:10::ffff:ffff:ffff:ffff", ports: [{port: 80}]}}}
