about: The ends of the address and node port ranges, ranges that are full, and the IPAddress of a Service.
serverFlags: --service-cluster-ip-range=192.168.7.8/29 --service-node-port-range=8080-8081
steps:
- {verb: create, object: {apiVersion: v1, kind: Service, metadata: {name: a}, spec: {clusterIP: 192.168.7.8, ports: [{port: 80}]}}}
- {verb: create, object: {apiVersion: v1, kind: Service, metadata: {name: a}, spec: {clusterIP: 192.168.7.15, ports: [{port: 80}]}}}
- {verb: create, dryRun: true, object: {apiVersion: v1, kind: Service, metadata: {name: a}, spec: {clusterIP: 192.168.7.16, ports: [{port: 80}]}}}
- {verb: create, dryRun: true, object: {apiVersion: v1, kind: Service, metadata: {name: a}, spec: {clusterIP: 192.168.7.9, ports: [{port: 80}]}}}
- {verb: create, object: {apiVersion: v1, kind: Service, metadata: {name: a}, spec: {type: NodePort, clusterIP: 192.168.7.10, ports: [{port: 80, nodePort: 30000}]}}}
- {verb: create, object: {apiVersion: v1, kind: Service, metadata: {name: a}, spec: {type: NodePort, clusterIP: 192.168.7.10, ports: [{port: 80, nodePort: 8080}]}}}
- {verb: create, object: {apiVersion: v1, kind: Service, metadata: {name: b}, spec: {type: NodePort, clusterIP: 192.168.7.11, ports: [{port: 80}]}}}
- {verb: create, object: {apiVersion: v1, kind: Service, metadata: {name: c}, spec: {type: NodePort, clusterIP: 192.168.7.12, ports: [{port: 80}]}}}
- {verb: create, object: {apiVersion: v1, kind: Service, metadata: {name: c}, spec: {clusterIP: 192.168.7.12, ports: [{port: 80}]}}}
- {verb: create, object: {apiVersion: v1, kind: Service, metadata: {name: d}, spec: {clusterIP: 192.168.7.13, ports: [{port: 80}]}}}
- {verb: create, object: {apiVersion: v1, kind: Service, metadata: {name: e}, spec: {ports: [{port: 80}]}}}
- {verb: create, object: {apiVersion: v1, kind: Service, metadata: {name: f}, spec: {ports: [{port: 80}]}}}
- {verb: get, object: {apiVersion: networking.k8s.io/v1, kind: IPAddress, metadata: {name: 192.168.7.14}}}
- {verb: create, object: {apiVersion: networking.k8s.io/v1, kind: IPAddress, metadata: {name: 192.168.7.14}, spec: {parentRef: {resource: services, name: x}}}}
- {verb: delete, object: {apiVersion: v1, kind: Service, metadata: {name: e}}}
- {verb: get, object: {apiVersion: networking.k8s.io/v1, kind: IPAddress, metadata: {name: 192.168.7.14}}}
