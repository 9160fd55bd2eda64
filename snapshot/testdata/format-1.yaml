apiVersion: snapshot.admitsim/v1
kind: ClusterSnapshot
formatVersion: 1
release: "1.37"
served:
  admissionregistration.k8s.io/v1:
    MutatingAdmissionPolicy: mutatingadmissionpolicies
    MutatingAdmissionPolicyBinding: mutatingadmissionpolicybindings
    MutatingWebhookConfiguration: mutatingwebhookconfigurations
    ValidatingAdmissionPolicy: validatingadmissionpolicies
    ValidatingAdmissionPolicyBinding: validatingadmissionpolicybindings
    ValidatingWebhookConfiguration: validatingwebhookconfigurations
  apiextensions.k8s.io/v1:
    CustomResourceDefinition: customresourcedefinitions
  apiregistration.k8s.io/v1:
    APIService: apiservices
  apps/v1:
    ControllerRevision: controllerrevisions
    DaemonSet: daemonsets
    Deployment: deployments
    ReplicaSet: replicasets
    StatefulSet: statefulsets
  authentication.k8s.io/v1:
    SelfSubjectReview: selfsubjectreviews
    TokenReview: tokenreviews
  authorization.k8s.io/v1:
    LocalSubjectAccessReview: localsubjectaccessreviews
    SelfSubjectAccessReview: selfsubjectaccessreviews
    SelfSubjectRulesReview: selfsubjectrulesreviews
    SubjectAccessReview: subjectaccessreviews
  autoscaling/v1:
    HorizontalPodAutoscaler: horizontalpodautoscalers
  autoscaling/v2:
    HorizontalPodAutoscaler: horizontalpodautoscalers
  batch/v1:
    CronJob: cronjobs
    Job: jobs
  certificates.k8s.io/v1:
    CertificateSigningRequest: certificatesigningrequests
    ClusterTrustBundle: clustertrustbundles
    PodCertificateRequest: podcertificaterequests
  coordination.k8s.io/v1:
    Lease: leases
  discovery.k8s.io/v1:
    EndpointSlice: endpointslices
  events.k8s.io/v1:
    Event: events
  example.com/v1:
    App: apps
    Cache: caches
  example.com/v2:
    Cache: caches
  flowcontrol.apiserver.k8s.io/v1:
    FlowSchema: flowschemas
    PriorityLevelConfiguration: prioritylevelconfigurations
  networking.k8s.io/v1:
    IPAddress: ipaddresses
    Ingress: ingresses
    IngressClass: ingressclasses
    NetworkPolicy: networkpolicies
    ServiceCIDR: servicecidrs
  node.k8s.io/v1:
    RuntimeClass: runtimeclasses
  policy/v1:
    PodDisruptionBudget: poddisruptionbudgets
  rbac.authorization.k8s.io/v1:
    ClusterRole: clusterroles
    ClusterRoleBinding: clusterrolebindings
    Role: roles
    RoleBinding: rolebindings
  resource.k8s.io/v1:
    DeviceClass: deviceclasses
    DeviceTaintRule: devicetaintrules
    ResourceClaim: resourceclaims
    ResourceClaimTemplate: resourceclaimtemplates
    ResourceSlice: resourceslices
  scheduling.k8s.io/v1:
    PriorityClass: priorityclasses
  storage.k8s.io/v1:
    CSIDriver: csidrivers
    CSINode: csinodes
    CSIStorageCapacity: csistoragecapacities
    StorageClass: storageclasses
    VolumeAttachment: volumeattachments
    VolumeAttributesClass: volumeattributesclasses
  storagemigration.k8s.io/v1:
    StorageVersionMigration: storageversionmigrations
  v1:
    Binding: bindings
    ComponentStatus: componentstatuses
    ConfigMap: configmaps
    Endpoints: endpoints
    Event: events
    LimitRange: limitranges
    Namespace: namespaces
    Node: nodes
    PersistentVolume: persistentvolumes
    PersistentVolumeClaim: persistentvolumeclaims
    Pod: pods
    PodTemplate: podtemplates
    ReplicationController: replicationcontrollers
    ResourceQuota: resourcequotas
    Secret: secrets
    Service: services
    ServiceAccount: serviceaccounts
serverVersion: v1.37.2
unread:
- reason: NotServed
  resource: /metrics
- name: token
  namespace: team
  reason: Secret
  resource: secrets
---
apiVersion: v1
data:
  most: "5"
kind: ConfigMap
metadata:
  creationTimestamp: "2026-12-25T15:18:13Z"
  managedFields:
  - apiVersion: v1
    fieldsType: FieldsV1
    fieldsV1:
      f:data:
        .: {}
        f:most: {}
    manager: admitsim
    operation: Update
    time: "2026-12-25T15:18:13Z"
  name: limits
  namespace: team
  uid: 9c62db19-aafb-4707-bd70-010c592e901f
---
apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: "2026-12-25T15:18:13Z"
  labels:
    kubernetes.io/metadata.name: team
  managedFields:
  - apiVersion: v1
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:labels:
          .: {}
          f:kubernetes.io/metadata.name: {}
    manager: admitsim
    operation: Update
    time: "2026-12-25T15:18:13Z"
  name: team
  uid: 764fc2f2-8323-4908-9b51-fb7701edd2f4
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
---
apiVersion: v1
kind: ResourceQuota
metadata:
  creationTimestamp: "2026-12-25T15:18:13Z"
  managedFields:
  - apiVersion: v1
    fieldsType: FieldsV1
    fieldsV1:
      f:spec:
        f:hard:
          .: {}
          f:pods: {}
    manager: admitsim
    operation: Update
    time: "2026-12-25T15:18:13Z"
  name: full
  namespace: team
  uid: 7d260496-3d31-4623-ac2f-0cd65fe3bd75
spec:
  hard:
    pods: "3"
status:
  hard:
    pods: "3"
  used:
    pods: "3"
---
apiVersion: v1
kind: ResourceQuota
metadata:
  creationTimestamp: "2026-12-25T15:18:13Z"
  managedFields:
  - apiVersion: v1
    fieldsType: FieldsV1
    fieldsV1:
      f:spec:
        f:hard:
          .: {}
          f:configmaps: {}
    manager: admitsim
    operation: Update
    time: "2026-12-25T15:18:13Z"
  name: unseen
  namespace: team
  uid: 340433f7-bb6b-4ff6-bc2d-b92e7536fd54
spec:
  hard:
    configmaps: "0"
status: {}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  creationTimestamp: "2026-12-25T15:18:13Z"
  generation: 1
  managedFields:
  - apiVersion: admissionregistration.k8s.io/v1
    fieldsType: FieldsV1
    fieldsV1:
      f:spec:
        f:failurePolicy: {}
        f:matchConstraints: {}
        f:paramKind: {}
        f:validations: {}
    manager: admitsim
    operation: Update
    time: "2026-12-25T15:18:13Z"
  name: keyed
  uid: 8f8da698-4231-471c-b5a5-7fb11c7a2324
spec:
  failurePolicy: Fail
  matchConstraints:
    matchPolicy: Equivalent
    namespaceSelector: {}
    objectSelector: {}
    resourceRules:
    - apiGroups:
      - ""
      apiVersions:
      - v1
      operations:
      - CREATE
      resources:
      - serviceaccounts
      scope: '*'
  paramKind:
    apiVersion: v1
    kind: Secret
  validations:
  - expression: has(params.data)
status: {}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  creationTimestamp: "2026-12-25T15:18:13Z"
  generation: 1
  managedFields:
  - apiVersion: admissionregistration.k8s.io/v1
    fieldsType: FieldsV1
    fieldsV1:
      f:spec:
        f:failurePolicy: {}
        f:matchConstraints: {}
        f:paramKind: {}
        f:validations: {}
    manager: admitsim
    operation: Update
    time: "2026-12-25T15:18:13Z"
  name: replicas
  uid: 4c2e2ac5-3468-4563-a268-bb5ff4e213c6
spec:
  failurePolicy: Fail
  matchConstraints:
    matchPolicy: Equivalent
    namespaceSelector: {}
    objectSelector: {}
    resourceRules:
    - apiGroups:
      - example.com
      apiVersions:
      - v1
      operations:
      - CREATE
      - UPDATE
      resources:
      - apps
      scope: '*'
  paramKind:
    apiVersion: v1
    kind: ConfigMap
  validations:
  - expression: object.spec.replicas <= int(params.data.most)
    message: is more than this team may have
status: {}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  creationTimestamp: "2026-12-25T15:18:13Z"
  generation: 1
  managedFields:
  - apiVersion: admissionregistration.k8s.io/v1
    fieldsType: FieldsV1
    fieldsV1:
      f:spec:
        f:paramRef: {}
        f:policyName: {}
        f:validationActions:
          .: {}
          v:"Deny": {}
    manager: admitsim
    operation: Update
    time: "2026-12-25T15:18:13Z"
  name: keyed
  uid: 77da2a07-5ad7-4b16-957a-7b5b162ca217
spec:
  paramRef:
    name: token
    namespace: team
    parameterNotFoundAction: Allow
  policyName: keyed
  validationActions:
  - Deny
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  creationTimestamp: "2026-12-25T15:18:13Z"
  generation: 1
  managedFields:
  - apiVersion: admissionregistration.k8s.io/v1
    fieldsType: FieldsV1
    fieldsV1:
      f:spec:
        f:paramRef: {}
        f:policyName: {}
        f:validationActions:
          .: {}
          v:"Deny": {}
    manager: admitsim
    operation: Update
    time: "2026-12-25T15:18:13Z"
  name: replicas
  uid: c8c6c594-e3eb-4784-9a61-18c41c35824c
spec:
  paramRef:
    name: limits
    parameterNotFoundAction: Allow
  policyName: replicas
  validationActions:
  - Deny
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  creationTimestamp: "2026-12-25T15:18:13Z"
  generation: 1
  managedFields:
  - apiVersion: admissionregistration.k8s.io/v1
    fieldsType: FieldsV1
    fieldsV1:
      f:webhooks:
        .: {}
        k:{"name":"guard.example.com"}:
          .: {}
          f:admissionReviewVersions: {}
          f:clientConfig:
            .: {}
            f:service:
              .: {}
              f:name: {}
              f:namespace: {}
              f:port: {}
          f:failurePolicy: {}
          f:matchPolicy: {}
          f:name: {}
          f:namespaceSelector: {}
          f:objectSelector: {}
          f:rules: {}
          f:sideEffects: {}
          f:timeoutSeconds: {}
    manager: admitsim
    operation: Update
    time: "2026-12-25T15:18:13Z"
  name: guard
  uid: 4394b7b9-9589-4c10-bc44-2e58af3a339a
webhooks:
- admissionReviewVersions:
  - v1
  clientConfig:
    service:
      name: guard
      namespace: team
      port: 443
  failurePolicy: Fail
  matchPolicy: Equivalent
  name: guard.example.com
  namespaceSelector: {}
  objectSelector: {}
  rules:
  - apiGroups:
    - ""
    apiVersions:
    - v1
    operations:
    - CREATE
    resources:
    - configmaps
    scope: '*'
  sideEffects: None
  timeoutSeconds: 10
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  creationTimestamp: "2026-12-25T15:18:13Z"
  generation: 1
  managedFields:
  - apiVersion: apiextensions.k8s.io/v1
    fieldsType: FieldsV1
    fieldsV1:
      f:spec:
        f:conversion:
          .: {}
          f:strategy: {}
        f:group: {}
        f:names:
          f:kind: {}
          f:listKind: {}
          f:plural: {}
          f:singular: {}
        f:scope: {}
        f:versions: {}
    manager: admitsim
    operation: Update
    time: "2026-12-25T15:18:16Z"
  name: apps.example.com
  uid: 52b1f2b1-a278-4553-8790-d5f5b39deeb5
spec:
  conversion:
    strategy: None
  group: example.com
  names:
    kind: App
    listKind: AppList
    plural: apps
    singular: app
  scope: Namespaced
  versions:
  - name: v1
    schema:
      openAPIV3Schema:
        properties:
          spec:
            properties:
              replicas:
                type: integer
                x-kubernetes-validations:
                - message: is more than any App can have
                  rule: self <= 10
              template:
                type: object
                x-kubernetes-embedded-resource: true
                x-kubernetes-preserve-unknown-fields: true
              tier:
                default: web
                type: string
                x-kubernetes-validations:
                - message: is immutable
                  rule: self == oldSelf
            type: object
        type: object
    served: true
    storage: true
    subresources:
      status: {}
status:
  acceptedNames:
    kind: App
    listKind: AppList
    plural: apps
    singular: app
  conditions:
  - lastTransitionTime: "2026-12-25T15:18:13Z"
    message: no conflicts found
    reason: NoConflicts
    status: "True"
    type: NamesAccepted
  - lastTransitionTime: "2026-12-25T15:18:13Z"
    message: the initial names have been accepted
    reason: InitialNamesAccepted
    status: "True"
    type: Established
  storedVersions:
  - v1
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  creationTimestamp: "2026-12-25T15:18:13Z"
  generation: 1
  managedFields:
  - apiVersion: apiextensions.k8s.io/v1
    fieldsType: FieldsV1
    fieldsV1:
      f:spec:
        f:conversion:
          .: {}
          f:strategy: {}
          f:webhook:
            .: {}
            f:clientConfig:
              .: {}
              f:service:
                .: {}
                f:name: {}
                f:namespace: {}
                f:port: {}
            f:conversionReviewVersions: {}
        f:group: {}
        f:names:
          f:kind: {}
          f:listKind: {}
          f:plural: {}
          f:singular: {}
        f:scope: {}
        f:versions: {}
    manager: admitsim
    operation: Update
    time: "2026-12-25T15:18:17Z"
  name: caches.example.com
  uid: 8c338eaa-0fd5-48fb-bb9f-03946292af86
spec:
  conversion:
    strategy: Webhook
    webhook:
      clientConfig:
        service:
          name: converter
          namespace: team
          port: 443
      conversionReviewVersions:
      - v1
  group: example.com
  names:
    kind: Cache
    listKind: CacheList
    plural: caches
    singular: cache
  scope: Cluster
  versions:
  - name: v1
    schema:
      openAPIV3Schema:
        description: Nobody uses this.
        properties:
          size:
            type: integer
        type: object
    served: true
    storage: true
  - name: v2
    schema:
      openAPIV3Schema:
        properties:
          bytes:
            minimum: 1
            type: integer
        type: object
    served: true
    storage: false
status:
  acceptedNames:
    kind: Cache
    listKind: CacheList
    plural: caches
    singular: cache
  conditions:
  - lastTransitionTime: "2026-12-25T15:18:13Z"
    message: no conflicts found
    reason: NoConflicts
    status: "True"
    type: NamesAccepted
  - lastTransitionTime: "2026-12-25T15:18:13Z"
    message: the initial names have been accepted
    reason: InitialNamesAccepted
    status: "True"
    type: Established
  storedVersions:
  - v1
---
apiVersion: networking.k8s.io/v1
kind: ServiceCIDR
metadata:
  creationTimestamp: "2026-12-25T15:18:13Z"
  managedFields:
  - apiVersion: networking.k8s.io/v1
    fieldsType: FieldsV1
    fieldsV1:
      f:spec:
        f:cidrs: {}
    manager: admitsim
    operation: Update
    time: "2026-12-25T15:18:13Z"
  name: kubernetes
  uid: d3b78742-be5d-4a1c-acc3-c26cacb0e36c
spec:
  cidrs:
  - 10.96.0.0/16
  - fd00::/108
status: {}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  creationTimestamp: "2026-12-25T15:18:13Z"
  managedFields:
  - apiVersion: rbac.authorization.k8s.io/v1
    fieldsType: FieldsV1
    fieldsV1:
      f:roleRef: {}
      f:subjects: {}
    manager: admitsim
    operation: Update
    time: "2026-12-25T15:18:13Z"
  name: viewer
  uid: 709495c3-3067-496b-994d-0ef6c526aaaa
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: view
subjects:
- apiGroup: rbac.authorization.k8s.io
  kind: User
  name: viewer
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  creationTimestamp: "2026-12-25T15:18:13Z"
  managedFields:
  - apiVersion: rbac.authorization.k8s.io/v1
    fieldsType: FieldsV1
    fieldsV1:
      f:roleRef: {}
      f:subjects: {}
    manager: admitsim
    operation: Update
    time: "2026-12-25T15:18:13Z"
  name: tenant
  namespace: team
  uid: cfe29149-516a-4b79-ae2e-a8808309a632
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: edit
subjects:
- apiGroup: rbac.authorization.k8s.io
  kind: User
  name: tenant
---
apiVersion: snapshot.admitsim/v1
kind: EndOfSnapshot
