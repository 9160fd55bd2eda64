about: The gates of a Pod's spec whose default changed, each named by its Pod.
steps:
- verb: create
  object: {apiVersion: v1, kind: Pod, metadata: {name: container-restart-rules}, spec: {containers: [{name: c, image: i, restartPolicy: Never,
    restartPolicyRules: [{action: Restart, exitCodes: {operator: In, values: [42]}}]}]}}
- verb: create
  object: {apiVersion: v1, kind: Pod, metadata: {name: restart-all-containers}, spec: {containers: [{name: c, image: i, restartPolicy: Never,
    restartPolicyRules: [{action: RestartAllContainers, exitCodes: {operator: In, values: [42]}}]}]}}
- verb: create
  object: {apiVersion: v1, kind: Pod, metadata: {name: env-files}, spec: {volumes: [{name: v, emptyDir: {}}],
    containers: [{name: c, image: i, env: [{name: A, valueFrom: {fileKeyRef: {volumeName: v, path: a.env, key: A}}}]}]}}
- verb: create
  object: {apiVersion: v1, kind: Pod, metadata: {name: hostname-override}, spec: {hostnameOverride: other, containers: [{name: c, image: i}]}}
- verb: create
  object: {apiVersion: v1, kind: Pod, metadata: {name: image-volume}, spec: {volumes: [{name: v, image: {reference: "r:1"}}], containers: [{name: c, image: i}]}}
- verb: create
  object: {apiVersion: v1, kind: Pod, metadata: {name: cluster-trust-bundle-projection}, spec: {containers: [{name: c, image: i}],
    volumes: [{name: v, projected: {sources: [{clusterTrustBundle: {name: roots, path: roots.pem}}]}}]}}
- verb: create
  object: {apiVersion: v1, kind: Pod, metadata: {name: pod-certificate-request}, spec: {containers: [{name: c, image: i}],
    volumes: [{name: v, projected: {sources: [{podCertificate: {signerName: example.com/signer, keyType: ED25519, credentialBundlePath: bundle.pem}}]}}]}}
- verb: create
  object: {apiVersion: v1, kind: Pod, metadata: {name: selinux-mount}, spec: {securityContext: {seLinuxChangePolicy: MountOption}, containers: [{name: c, image: i}]}}
- verb: create
  object: {apiVersion: v1, kind: Pod, metadata: {name: strict-ip-cidr-validation}, spec: {hostAliases: [{ip: 010.0.0.1, hostnames: [a]}], containers: [{name: c, image: i}]}}
- verb: create
  object: &resources {apiVersion: v1, kind: Pod, metadata: {name: pod-level-resources}, spec: {resources: {requests: {cpu: 200m}},
    containers: [{name: c, image: i, resources: {requests: {cpu: 100m}, limits: {cpu: 300m}}}]}}
- {verb: patch, subresource: resize, object: *resources, patchType: strategic, patch: {spec: {resources: {requests: {cpu: 250m}}}}}
- verb: create
  object: &init {apiVersion: v1, kind: Pod, metadata: {name: resize-init-containers}, spec: {containers: [{name: c, image: i}],
    initContainers: [{name: first, image: i, resources: {requests: {cpu: 100m}}}]}}
- {verb: patch, subresource: resize, object: *init, patchType: strategic, patch: {spec: {initContainers: [{name: first, resources: {requests: {cpu: 200m}}}]}}}
- verb: create
  object: &health {apiVersion: v1, kind: Pod, metadata: {name: resource-health-status}, spec: {containers: [{name: c, image: i, resources: {limits: {example.com/gpu: 1}}}]}}
- verb: patch
  subresource: status
  object: *health
  patchType: merge
  patch: {status: {containerStatuses: [{name: c, image: i, allocatedResourcesStatus: [{name: example.com/gpu, resources: [{resourceID: a, health: Healthy, message: fine}]}]}]}}
