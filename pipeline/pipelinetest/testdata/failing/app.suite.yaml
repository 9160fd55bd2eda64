apiVersion: admitsim/v1
kind: Suite
load: ../config
cases:
- name: passes
  object: &web {apiVersion: example.com/v1, kind: App, metadata: {name: web}, spec: {name: web}}
  want: {allowed: true}
- name: fails
  object:
    base: *web
    patch:
      spec:
        replicas: 0
  want: {allowed: true}
- name: cannot be judged
  object: missing.yaml
  want: {denied: {containing: missing}}
