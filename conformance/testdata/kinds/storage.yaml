valid:
  apiVersion: storage.k8s.io/v1
  kind: CSIDriver
  metadata: {name: sample}
  spec: {}
invalid:
  spec: {fsGroupPolicy: Sometimes}
update:
  spec: {requiresRepublish: true}
---
valid:
  apiVersion: storage.k8s.io/v1
  kind: CSINode
  metadata: {name: sample}
  spec:
    drivers:
    - {name: disk.example.com, nodeID: a}
invalid:
  spec:
    drivers:
    - {name: disk.example.com, nodeID: ''}
update:
  spec:
    drivers:
    - {name: other.example.com, nodeID: b}
---
valid:
  apiVersion: storage.k8s.io/v1
  kind: CSIStorageCapacity
  metadata: {name: sample}
  storageClassName: fast
  capacity: 1Gi
invalid: {capacity: -1Gi}
update: {capacity: 2Gi}
---
valid:
  apiVersion: storage.k8s.io/v1
  kind: StorageClass
  metadata: {name: sample}
  provisioner: disk.example.com
invalid: {reclaimPolicy: Recycle}
update: {allowVolumeExpansion: true}
---
valid:
  apiVersion: storage.k8s.io/v1
  kind: VolumeAttachment
  metadata: {name: sample}
  spec:
    attacher: disk.example.com
    nodeName: node-1
    source: {persistentVolumeName: disk}
invalid:
  spec: {nodeName: Bad Name}
update:
  metadata:
    labels: {team: a}
---
valid:
  apiVersion: storage.k8s.io/v1
  kind: VolumeAttributesClass
  metadata: {name: sample}
  driverName: disk.example.com
  parameters: {iops: '100'}
invalid: {parameters: null}
update:
  metadata:
    labels: {team: a}
---
valid:
  apiVersion: storagemigration.k8s.io/v1
  kind: StorageVersionMigration
  metadata: {name: sample}
  spec:
    resource: {group: apps, resource: deployments}
invalid:
  spec:
    resource: {resource: ''}
update:
  metadata:
    labels: {team: a}
