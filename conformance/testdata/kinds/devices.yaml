valid:
  apiVersion: resource.k8s.io/v1
  kind: DeviceClass
  metadata: {name: sample}
  spec: {}
invalid:
  spec:
    selectors:
    - cel: {expression: device.absent}
update:
  spec:
    selectors:
    - cel: {expression: device.driver == 'gpu.example.com'}
---
valid:
  apiVersion: resource.k8s.io/v1
  kind: DeviceTaintRule
  metadata: {name: sample}
  spec:
    deviceSelector: {driver: gpu.example.com}
    taint: {key: example.com/broken, effect: NoSchedule, timeAdded: '2020-01-01T00:00:00Z'}
invalid:
  spec:
    taint: {effect: Never}
update:
  spec:
    taint: {value: fan}
---
valid:
  apiVersion: resource.k8s.io/v1
  kind: ResourceClaim
  metadata: {name: sample}
  spec:
    devices:
      requests:
      - name: gpu
        exactly: {deviceClassName: gpu}
invalid:
  spec:
    devices:
      requests:
      - {name: gpu}
update:
  metadata:
    labels: {team: a}
---
valid:
  apiVersion: resource.k8s.io/v1
  kind: ResourceClaimTemplate
  metadata: {name: sample}
  spec:
    spec:
      devices:
        requests:
        - name: gpu
          exactly: {deviceClassName: gpu}
invalid:
  spec:
    spec:
      devices:
        constraints:
        - requests: [absent]
          matchAttribute: example.com/a
update:
  metadata:
    labels: {team: a}
---
valid:
  apiVersion: resource.k8s.io/v1
  kind: ResourceSlice
  metadata: {name: sample}
  spec:
    driver: gpu.example.com
    nodeName: node-1
    pool: {name: a, generation: 1, resourceSliceCount: 1}
invalid:
  spec: {allNodes: true}
update:
  spec:
    devices:
    - {name: gpu-0}
