about: Cluster addresses and node ports that are asked for, taken, out of range and given back.
setup:
- apiVersion: v1
  kind: Namespace
  metadata: {name: team}
steps:
- verb: create
  dryRun: true
  object:
    apiVersion: v1
    kind: Service
    metadata: {name: a}
    spec:
      clusterIP: 10.0.0.10
      ports:
      - {port: 80}
- verb: create
  object:
    apiVersion: v1
    kind: Service
    metadata: {name: a}
    spec:
      clusterIP: 10.0.0.10
      ports:
      - {port: 80}
- verb: create
  object:
    apiVersion: v1
    kind: Service
    metadata: {name: b}
    spec:
      clusterIP: 10.0.0.10
      ports:
      - {port: 80}
- verb: create
  object:
    apiVersion: v1
    kind: Service
    metadata: {name: b}
    spec:
      clusterIP: 10.9.0.10
      ports:
      - {port: 80}
- verb: create
  object:
    apiVersion: v1
    kind: Service
    metadata: {name: b}
    spec:
      clusterIP: 10.0.0.1
      ports:
      - {port: 80}
- verb: create
  object:
    apiVersion: v1
    kind: Service
    metadata: {name: b}
    spec:
      clusterIP: fd00::1
      ports:
      - {port: 80}
- verb: create
  object:
    apiVersion: v1
    kind: Service
    metadata: {name: b}
    spec:
      clusterIP: 10.0.0.11
      ports:
      - {port: 80}
      ipFamilyPolicy: RequireDualStack
- verb: create
  object:
    apiVersion: v1
    kind: Service
    metadata: {name: b}
    spec:
      clusterIP: 10.0.0.11
      ports:
      - {port: 80}
      ipFamilyPolicy: PreferDualStack
- verb: patch
  patchType: merge
  patch:
    spec: {clusterIP: 10.0.0.12}
  object:
    apiVersion: v1
    kind: Service
    metadata: {name: a}
- verb: update
  object:
    apiVersion: v1
    kind: Service
    metadata: {name: a}
    spec:
      ports:
      - {port: 81}
- verb: create
  object:
    apiVersion: v1
    kind: Service
    metadata: {name: headless}
    spec:
      clusterIP: None
      ports:
      - {port: 80}
- verb: create
  object:
    apiVersion: v1
    kind: Service
    metadata: {name: c}
    spec:
      clusterIP: None
      ports:
      - {port: 80}
      type: NodePort
- verb: create
  object:
    apiVersion: v1
    kind: Service
    metadata: {name: np}
    spec:
      clusterIP: 10.0.0.20
      ports:
      - {port: 80, nodePort: 30020}
      type: NodePort
- verb: create
  object:
    apiVersion: v1
    kind: Service
    metadata: {name: c}
    spec:
      clusterIP: 10.0.0.21
      ports:
      - {port: 80, nodePort: 30020}
      type: NodePort
- verb: create
  object:
    apiVersion: v1
    kind: Service
    metadata: {name: c}
    spec:
      clusterIP: 10.0.0.21
      ports:
      - {port: 80, nodePort: 80}
      type: NodePort
- verb: create
  object:
    apiVersion: v1
    kind: Service
    metadata: {name: c}
    spec:
      clusterIP: 10.0.0.21
      ports:
      - {port: 80, nodePort: 30021}
- verb: create
  object:
    apiVersion: v1
    kind: Service
    metadata: {name: dns}
    spec:
      clusterIP: 10.0.0.21
      ports:
      - {name: tcp, port: 53, nodePort: 30053}
      - {name: udp, port: 53, protocol: UDP, nodePort: 30053}
      type: NodePort
- verb: update
  object:
    apiVersion: v1
    kind: Service
    metadata: {name: np}
    spec:
      ports:
      - {port: 80}
      type: NodePort
- verb: patch
  patchType: merge
  patch:
    spec: {type: ClusterIP}
  object:
    apiVersion: v1
    kind: Service
    metadata: {name: np}
- verb: create
  object:
    apiVersion: v1
    kind: Service
    metadata: {name: lb}
    spec:
      clusterIP: 10.0.0.22
      ports:
      - {port: 80, nodePort: 30020}
      type: LoadBalancer
      externalTrafficPolicy: Local
      healthCheckNodePort: 30099
- verb: patch
  patchType: merge
  patch:
    status:
      loadBalancer:
        ingress:
        - {ip: 192.0.2.1}
  subresource: status
  object:
    apiVersion: v1
    kind: Service
    metadata: {name: lb}
- verb: patch
  patchType: merge
  patch:
    status:
      loadBalancer:
        ingress:
        - {ip: 192.0.2.1}
  subresource: status
  object:
    apiVersion: v1
    kind: Service
    metadata: {name: a}
- verb: create
  object:
    apiVersion: v1
    kind: Service
    metadata: {name: c}
    spec:
      clusterIP: 10.0.0.23
      ports:
      - {port: 80, nodePort: 30099}
      type: NodePort
- verb: patch
  patchType: merge
  patch:
    spec: {type: ExternalName, externalName: example.com}
  object:
    apiVersion: v1
    kind: Service
    metadata: {name: a}
- verb: delete
  object:
    apiVersion: v1
    kind: Service
    metadata: {name: lb}
- verb: create
  object:
    apiVersion: v1
    kind: Namespace
    metadata: {name: pause-1}
- verb: create
  object:
    apiVersion: v1
    kind: Service
    metadata: {name: c}
    spec:
      clusterIP: 10.0.0.10
      ports:
      - {port: 80, nodePort: 30099}
      type: NodePort
- verb: create
  object:
    apiVersion: v1
    kind: Service
    metadata: {name: d}
    spec:
      clusterIP: 10.0.0.22
      ports:
      - {port: 80}
