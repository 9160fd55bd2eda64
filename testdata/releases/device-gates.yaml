about: The gates of dynamic resource allocation whose default changed, each named by its object.
steps:
- {verb: create, object: {apiVersion: resource.k8s.io/v1, kind: DeviceClass, metadata: {name: extended-resource}, spec: {extendedResourceName: example.com/gpu}}}
- verb: create
  object: {apiVersion: resource.k8s.io/v1, kind: ResourceSlice, metadata: {name: consumable-capacity}, spec: {driver: example.com, nodeName: one,
    pool: &pool {name: p, resourceSliceCount: 1}, devices: [{name: d, allowMultipleAllocations: true}]}}
- verb: create
  object: {apiVersion: resource.k8s.io/v1, kind: ResourceSlice, metadata: {name: fractional-capacity-range}, spec: {driver: example.com, nodeName: one, pool: *pool,
    devices: [{name: d, allowMultipleAllocations: true, capacity: {share: {value: 1, requestPolicy: {default: 200m, validRange: {min: 100m, step: 100m}}}}}]}}
- verb: create
  object: {apiVersion: resource.k8s.io/v1, kind: ResourceSlice, metadata: {name: binding-conditions}, spec: {driver: example.com, nodeName: one, pool: *pool,
    devices: [{name: d, bindingConditions: [Ready], bindingFailureConditions: [Failed]}]}}
- verb: create
  object: {apiVersion: resource.k8s.io/v1, kind: ResourceSlice, metadata: {name: device-taints}, spec: {driver: example.com, nodeName: one, pool: *pool,
    devices: [{name: d, taints: [{key: broken, effect: NoSchedule, timeAdded: "2020-01-01T00:00:00Z"}]}]}}
- verb: create
  object: {apiVersion: resource.k8s.io/v1, kind: ResourceSlice, metadata: {name: partitionable-devices}, spec: {driver: example.com, nodeName: one, pool: *pool,
    sharedCounters: [{name: gpu, counters: {memory: {value: 1Gi}}}]}}
