valid:
  apiVersion: networking.k8s.io/v1
  kind: IngressClass
  metadata: {name: sample}
  spec: {controller: example.com/ingress}
invalid:
  spec: {controller: unqualified}
update:
  spec:
    parameters: {kind: Config, name: a}
---
valid:
  apiVersion: networking.k8s.io/v1
  kind: Ingress
  metadata: {name: sample}
  spec:
    defaultBackend:
      service:
        name: web
        port: {number: 80}
invalid:
  spec:
    rules:
    - {host: 10.0.0.1}
update:
  spec:
    tls:
    - hosts: [example.com]
---
valid:
  apiVersion: networking.k8s.io/v1
  kind: IPAddress
  metadata: {name: 192.0.2.1}
  spec:
    parentRef: {group: example.com, resource: things, name: a}
invalid:
  spec:
    parentRef: {name: a/b}
update:
  metadata:
    labels: {team: a}
---
valid:
  apiVersion: networking.k8s.io/v1
  kind: NetworkPolicy
  metadata: {name: sample}
  spec:
    podSelector: {}
    ingress:
    - ports:
      - {port: 80}
invalid:
  spec:
    egress:
    - to:
      - ipBlock:
          cidr: 10.0.0.0/8
          except: [192.0.2.0/24]
update:
  spec:
    policyTypes: [Ingress, Egress]
---
valid:
  apiVersion: networking.k8s.io/v1
  kind: ServiceCIDR
  metadata: {name: sample}
  spec:
    cidrs: [10.5.0.0/24]
invalid:
  spec:
    cidrs: [10.5.0.0/33]
update:
  metadata:
    labels: {team: a}
---
valid:
  apiVersion: discovery.k8s.io/v1
  kind: EndpointSlice
  metadata: {name: sample}
  addressType: IPv4
  endpoints:
  - addresses: [10.1.0.1]
  ports:
  - {port: 80}
invalid:
  endpoints:
  - addresses: ['fd00::1']
update:
  ports:
  - {name: https, port: 443}
