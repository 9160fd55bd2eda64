about: With a range of each family, IPv6 first, a Service gets the families and the addresses that it asks for.
serverFlags: --service-cluster-ip-range=fd00:10::/108,10.96.0.0/16
steps:
- {verb: get, object: {apiVersion: networking.k8s.io/v1, kind: IPAddress, metadata: {name: "fd00:10::1"}}}
- {verb: create, dryRun: true, object: {apiVersion: v1, kind: Service, metadata: {name: a}, spec: {ports: [{port: 80}]}}}
- {verb: create, object: {apiVersion: v1, kind: Service, metadata: {name: six}, spec: {clusterIP: "fd00:10::a", ports: [{port: 80}]}}}
- {verb: create, object: {apiVersion: v1, kind: Service, metadata: {name: four}, spec: {clusterIP: 10.96.0.10, ports: [{port: 80}]}}}
- {verb: create, object: {apiVersion: v1, kind: Service, metadata: {name: a}, spec: {clusterIP: "fd00:10::1", ports: [{port: 80}]}}}
- {verb: create, object: {apiVersion: v1, kind: Service, metadata: {name: a}, spec: {clusterIP: "fd00:11::a", ports: [{port: 80}]}}}
- {verb: create, object: {apiVersion: v1, kind: Service, metadata: {name: a}, spec: {clusterIP: 10.0.0.10, ports: [{port: 80}]}}}
- verb: create
  object: {apiVersion: v1, kind: Service, metadata: {name: both}, spec: {ipFamilyPolicy: RequireDualStack, clusterIP: 10.96.0.11, clusterIPs: [10.96.0.11, "fd00:10::b"], ports: [{port: 80}]}}
- {verb: create, object: {apiVersion: v1, kind: Service, metadata: {name: headless}, spec: {clusterIP: None, ipFamilyPolicy: PreferDualStack, selector: {a: b}}}}
- verb: patch
  patchType: merge
  patch: {spec: {ipFamilyPolicy: RequireDualStack, clusterIPs: ["fd00:10::a", 10.96.0.12]}}
  object: {apiVersion: v1, kind: Service, metadata: {name: six}}
- {verb: get, object: {apiVersion: networking.k8s.io/v1, kind: IPAddress, metadata: {name: 10.96.0.12}}}
- {verb: patch, patchType: merge, patch: {spec: {ipFamilyPolicy: SingleStack}}, object: {apiVersion: v1, kind: Service, metadata: {name: both}}}
- {verb: get, object: {apiVersion: networking.k8s.io/v1, kind: IPAddress, metadata: {name: "fd00:10::b"}}}
