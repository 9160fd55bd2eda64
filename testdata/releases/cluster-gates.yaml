about: The gates of Services, storage and whole kinds whose default changed, each named by its object.
steps:
- {verb: create, object: {apiVersion: v1, kind: Service, metadata: {name: 1-relaxed-service-name}, spec: {clusterIP: None}}}
- verb: create
  object: {apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: strict-ip-cidr-validation}, spec: {ingress: [{from: [{ipBlock: {cidr: 10.1.2.3/8}}]}]}}
- verb: create
  dryRun: true
  object: {apiVersion: networking.k8s.io/v1, kind: ServiceCIDR, metadata: {name: status-field-wiping}, spec: {cidrs: [10.9.0.0/24]},
    status: {conditions: [{type: Ready, status: "True", reason: Given, message: "", lastTransitionTime: "2020-01-01T00:00:00Z"}]}}
- verb: create
  object: {apiVersion: storage.k8s.io/v1, kind: CSIDriver, metadata: {name: token-secrets}, spec: {tokenRequests: [{audience: a}], serviceAccountTokenInSecrets: true}}
- {verb: create, object: {apiVersion: storage.k8s.io/v1, kind: CSIDriver, metadata: {name: allocatable-count}, spec: {nodeAllocatableUpdatePeriodSeconds: 60}}}
- {verb: create, object: {apiVersion: storage.k8s.io/v1, kind: CSIDriver, metadata: {name: volume-limit-scaling}, spec: {preventPodSchedulingIfMissing: true}}}
- {verb: list, object: {apiVersion: certificates.k8s.io/v1, kind: ClusterTrustBundle}}
- {verb: list, object: {apiVersion: certificates.k8s.io/v1, kind: PodCertificateRequest}}
- {verb: list, object: {apiVersion: storagemigration.k8s.io/v1, kind: StorageVersionMigration}}
- {verb: list, object: {apiVersion: resource.k8s.io/v1, kind: DeviceTaintRule}}
- {verb: list, object: {apiVersion: admissionregistration.k8s.io/v1, kind: MutatingAdmissionPolicy}}
- verb: create
  object: {apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingWebhookConfiguration, metadata: {name: manifest-based.static.k8s.io}}
- verb: create
  object: {apiVersion: v1, kind: ReplicationController, metadata: {name: declarative-validation}, spec: {replicas: -1, selector: {a: b},
    template: {metadata: {labels: {a: b}}, spec: {containers: [{name: c, image: i}]}}}}
- {verb: create, object: &map {apiVersion: v1, kind: ConfigMap, metadata: {name: unsafe-deletion}}}
- {verb: delete, object: *map, body: {apiVersion: v1, kind: DeleteOptions, ignoreStoreReadErrorWithClusterBreakingPotential: true, gracePeriodSeconds: 0}}
