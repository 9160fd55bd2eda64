about: A Namespace's finalize and status, and the approval of a certificate request.
setup:
- apiVersion: v1
  kind: Namespace
  metadata: {name: team}
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRole
  metadata: {name: approver}
  rules:
  - apiGroups: [certificates.k8s.io]
    resources: [certificatesigningrequests, certificatesigningrequests/approval]
    verbs: ['*']
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRoleBinding
  metadata: {name: approver}
  roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: approver}
  subjects:
  - {kind: User, name: ann}
steps:
- verb: patch
  patchType: merge
  patch:
    spec:
      finalizers: []
  object:
    apiVersion: v1
    kind: Namespace
    metadata: {name: team}
- verb: patch
  patchType: merge
  patch:
    status: {phase: Terminating}
  subresource: status
  object:
    apiVersion: v1
    kind: Namespace
    metadata: {name: team}
- verb: update
  subresource: finalize
  object:
    apiVersion: v1
    kind: Namespace
    metadata: {name: team}
    spec:
      finalizers: [unqualified]
- verb: delete
  object:
    apiVersion: v1
    kind: Namespace
    metadata: {name: team}
- verb: delete
  object:
    apiVersion: v1
    kind: Namespace
    metadata: {name: team}
- verb: delete
  object:
    apiVersion: v1
    kind: Namespace
    metadata: {name: default}
- verb: create
  object:
    apiVersion: v1
    kind: Namespace
    metadata: {name: brief}
- verb: update
  subresource: finalize
  object:
    apiVersion: v1
    kind: Namespace
    metadata: {name: brief}
    spec:
      finalizers: []
- verb: delete
  object:
    apiVersion: v1
    kind: Namespace
    metadata: {name: brief}
- verb: create
  object:
    apiVersion: certificates.k8s.io/v1
    kind: CertificateSigningRequest
    metadata: {name: a}
    spec:
      request: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0KTUlIVU1INENBUUF3SERFTU1Bb0dBMVVFQXd3RFlXNXVNUXd3Q2dZRFZRUUtEQU5rWlhZd1dUQVRCZ2NxaGtqTwpQUUlCQmdncWhrak9QUU1CQndOQ0FBU01JM1g3NnRQMDlZd1Y5bE8wMnI1WW5TN2Q0QnJ6MkNkQ3U5VmtyVW9DCjlFbWhIK09POXRZUHVSWlZXR2xiTC85NGQrQUlQVFF5b3p5T3NtM2RZRVFab0FBd0NnWUlLb1pJemowRUF3SUQKUmdBd1F3SWZmQm5ncGQwMjVwL1lZVnVYdHppdWVmUGFyY0RHQVFHcHc0VnpTeWxIdWdJZ0tOM0tZREpvY0ErMAo3OGxmaFl3KzlpQzFRYzE1ZlIxSERINXNZZjBRdkFjPQotLS0tLUVORCBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0K
      signerName: example.com/signer
      usages: [client auth]
      username: forged
- verb: create
  object:
    apiVersion: certificates.k8s.io/v1
    kind: CertificateSigningRequest
    metadata: {name: bad}
    spec:
      request: bm90IFBFTQ==
      signerName: example.com/signer
      usages: [client auth]
- verb: patch
  patchType: merge
  patch:
    status:
      conditions:
      - {type: Approved, status: 'True', reason: Test, lastUpdateTime: '2020-01-01T00:00:00Z', lastTransitionTime: '2020-01-01T00:00:00Z'}
  object:
    apiVersion: certificates.k8s.io/v1
    kind: CertificateSigningRequest
    metadata: {name: a}
- verb: patch
  patchType: merge
  patch:
    status:
      conditions:
      - {type: Approved, status: 'True', reason: Test, lastUpdateTime: '2020-01-01T00:00:00Z', lastTransitionTime: '2020-01-01T00:00:00Z'}
  subresource: status
  object:
    apiVersion: certificates.k8s.io/v1
    kind: CertificateSigningRequest
    metadata: {name: a}
- verb: patch
  patchType: merge
  patch:
    status:
      conditions:
      - {type: Approved, status: 'True', reason: Test, lastUpdateTime: '2020-01-01T00:00:00Z', lastTransitionTime: '2020-01-01T00:00:00Z'}
  subresource: approval
  as: {user: ann}
  object:
    apiVersion: certificates.k8s.io/v1
    kind: CertificateSigningRequest
    metadata: {name: a}
- verb: patch
  patchType: merge
  patch:
    status:
      conditions:
      - {type: Approved, status: 'True', reason: Test, lastUpdateTime: '2020-01-01T00:00:00Z', lastTransitionTime: '2020-01-01T00:00:00Z'}
      - {type: Denied, status: 'True', reason: Test, lastUpdateTime: '2020-01-01T00:00:00Z', lastTransitionTime: '2020-01-01T00:00:00Z'}
  subresource: approval
  object:
    apiVersion: certificates.k8s.io/v1
    kind: CertificateSigningRequest
    metadata: {name: a}
- verb: patch
  patchType: merge
  patch:
    status:
      conditions:
      - {type: Approved, status: 'True', reason: Test, lastUpdateTime: '2020-01-01T00:00:00Z', lastTransitionTime: '2020-01-01T00:00:00Z'}
  subresource: approval
  object:
    apiVersion: certificates.k8s.io/v1
    kind: CertificateSigningRequest
    metadata: {name: a}
- verb: patch
  patchType: merge
  patch:
    status:
      conditions:
      - {type: Denied, status: 'True', reason: Test, lastUpdateTime: '2020-01-01T00:00:00Z', lastTransitionTime: '2020-01-01T00:00:00Z'}
  subresource: approval
  object:
    apiVersion: certificates.k8s.io/v1
    kind: CertificateSigningRequest
    metadata: {name: a}
- verb: patch
  patchType: merge
  patch:
    status: {certificate: bm90IFBFTQ==}
  subresource: status
  object:
    apiVersion: certificates.k8s.io/v1
    kind: CertificateSigningRequest
    metadata: {name: a}
- verb: patch
  patchType: merge
  patch:
    status: {certificate: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCk1JSUJqekNDQVRXZ0F3SUJBZ0lVVzZQRlVvOXpxT2pqcUFmWVkxMTNYSVRiTXBBd0NnWUlLb1pJemowRUF3SXcKSERFYU1CZ0dBMVVFQXd3UllXNXZkR2hsY2kxaGRYUm9iM0pwZEhrd0lCY05Nall4TWpJMU1ETTBNakF4V2hnUApNakV5TmpFeU1ERXdNelF5TURGYU1Cd3hHakFZQmdOVkJBTU1FV0Z1YjNSb1pYSXRZWFYwYUc5eWFYUjVNRmt3CkV3WUhLb1pJemowQ0FRWUlLb1pJemowREFRY0RRZ0FFakNOMSsrclQ5UFdNRmZaVHROcStXSjB1M2VBYTg5Z24KUXJ2VlpLMUtBdlJKb1Ivamp2YldEN2tXVlZocFd5Ly9lSGZnQ0QwME1xTThqckp0M1dCRUdhTlRNRkV3SFFZRApWUjBPQkJZRUZGY1dzSDdlMFplblB5MjAxbjJZN1JPV041UEZNQjhHQTFVZEl3UVlNQmFBRkZjV3NIN2UwWmVuClB5MjAxbjJZN1JPV041UEZNQThHQTFVZEV3RUIvd1FGTUFNQkFmOHdDZ1lJS29aSXpqMEVBd0lEU0FBd1JRSWcKY0g0QWluY0J3T3NxUFdXTENqbCtRMnduUUpyTGQ5Q0x5Z2Z5cU5JZ1hyZ0NJUUNEU2N3MURpWGNvSXdNb1NkUwpDN1RFamRpZTdWcTJQK3FRanpJb0RoYXpCdz09Ci0tLS0tRU5EIENFUlRJRklDQVRFLS0tLS0K}
  subresource: status
  object:
    apiVersion: certificates.k8s.io/v1
    kind: CertificateSigningRequest
    metadata: {name: a}
