apiVersion: admitsim/v1
kind: Suite
cases:
- name: the cluster's policy limits replicas
  object: {apiVersion: platform.example.com/v1, kind: App, metadata: {name: large, namespace: shop}, spec: {name: large, replicas: 9}}
  want: {denied: {containing: at most 4 replicas}}
- name: the old object is created first
  old: {created: sample.yaml}
  object: {base: sample.yaml, patch: {spec: {replicas: 4}}}
  want: {allowed: true, fields: {"spec.ports[name=http].protocol": TCP}}
