valid:
  apiVersion: rbac.authorization.k8s.io/v1
  kind: Role
  metadata: {name: sample}
  rules:
  - apiGroups: ['']
    resources: [pods]
    verbs: [get]
invalid:
  rules:
  - resources: [pods]
    verbs: [get]
update:
  rules:
  - apiGroups: [apps]
    resources: ['*']
    verbs: [list]
---
valid:
  apiVersion: rbac.authorization.k8s.io/v1
  kind: RoleBinding
  metadata: {name: sample}
  roleRef: {kind: Role, name: sample}
  subjects:
  - {kind: User, name: ann}
invalid:
  roleRef: {kind: Group}
update:
  subjects:
  - {kind: ServiceAccount, name: robot, namespace: default}
---
valid:
  apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRole
  metadata: {name: sample}
  rules:
  - apiGroups: ['']
    resources: [pods]
    verbs: [get]
invalid:
  rules:
  - resources: [pods]
    verbs: [get]
update:
  rules:
  - apiGroups: [apps]
    resources: ['*']
    verbs: [list]
---
valid:
  apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRoleBinding
  metadata: {name: sample}
  roleRef: {kind: ClusterRole, name: sample}
  subjects:
  - {kind: User, name: ann}
invalid:
  roleRef: {kind: Group}
update:
  subjects:
  - {kind: ServiceAccount, name: robot, namespace: default}
---
valid:
  apiVersion: authorization.k8s.io/v1
  kind: SubjectAccessReview
  spec:
    user: bob
    resourceAttributes: {verb: get, resource: pods, namespace: default}
invalid:
  spec:
    nonResourceAttributes: {verb: get, path: /}
---
valid:
  apiVersion: authorization.k8s.io/v1
  kind: LocalSubjectAccessReview
  metadata: {namespace: default}
  spec:
    user: bob
    resourceAttributes: {verb: get, resource: pods, namespace: default}
invalid:
  spec:
    nonResourceAttributes: {verb: get, path: /}
---
valid:
  apiVersion: authorization.k8s.io/v1
  kind: SelfSubjectAccessReview
  spec:
    resourceAttributes: {verb: get, resource: pods, namespace: default}
invalid:
  spec:
    nonResourceAttributes: {verb: get, path: /}
---
invalidOnly: A real server lists the rules in map order.
valid:
  apiVersion: authorization.k8s.io/v1
  kind: SelfSubjectRulesReview
  spec: {namespace: default}
invalid:
  spec: {namespace: null}
---
valid: {apiVersion: authentication.k8s.io/v1, kind: SelfSubjectReview}
invalid:
  status: {userInfo: nobody}
---
valid:
  apiVersion: authentication.k8s.io/v1
  kind: TokenReview
  spec: {token: not-a-token}
invalid:
  spec: {token: null}
---
valid:
  apiVersion: certificates.k8s.io/v1
  kind: CertificateSigningRequest
  metadata: {name: sample}
  spec:
    request: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0KTUlIVU1INENBUUF3SERFTU1Bb0dBMVVFQXd3RFlXNXVNUXd3Q2dZRFZRUUtEQU5rWlhZd1dUQVRCZ2NxaGtqTwpQUUlCQmdncWhrak9QUU1CQndOQ0FBU01JM1g3NnRQMDlZd1Y5bE8wMnI1WW5TN2Q0QnJ6MkNkQ3U5VmtyVW9DCjlFbWhIK09POXRZUHVSWlZXR2xiTC85NGQrQUlQVFF5b3p5T3NtM2RZRVFab0FBd0NnWUlLb1pJemowRUF3SUQKUmdBd1F3SWZmQm5ncGQwMjVwL1lZVnVYdHppdWVmUGFyY0RHQVFHcHc0VnpTeWxIdWdJZ0tOM0tZREpvY0ErMAo3OGxmaFl3KzlpQzFRYzE1ZlIxSERINXNZZjBRdkFjPQotLS0tLUVORCBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0K
    signerName: example.com/signer
    usages: [client auth]
invalid:
  spec: {expirationSeconds: 5}
update:
  metadata:
    labels: {team: a}
---
valid:
  apiVersion: certificates.k8s.io/v1
  kind: ClusterTrustBundle
  metadata: {name: sample}
  spec: {trustBundle: '-----BEGIN CERTIFICATE-----

      MIIBjzCCATWgAwIBAgIUW6PFUo9zqOjjqAfYY113XITbMpAwCgYIKoZIzj0EAwIw

      HDEaMBgGA1UEAwwRYW5vdGhlci1hdXRob3JpdHkwIBcNMjYxMjI1MDM0MjAxWhgP

      MjEyNjEyMDEwMzQyMDFaMBwxGjAYBgNVBAMMEWFub3RoZXItYXV0aG9yaXR5MFkw

      EwYHKoZIzj0CAQYIKoZIzj0DAQcDQgAEjCN1++rT9PWMFfZTtNq+WJ0u3eAa89gn

      QrvVZK1KAvRJoR/jjvbWD7kWVVhpWy//eHfgCD00MqM8jrJt3WBEGaNTMFEwHQYD

      VR0OBBYEFFcWsH7e0ZenPy201n2Y7ROWN5PFMB8GA1UdIwQYMBaAFFcWsH7e0Zen

      Py201n2Y7ROWN5PFMA8GA1UdEwEB/wQFMAMBAf8wCgYIKoZIzj0EAwIDSAAwRQIg

      cH4AincBwOsqPWWLCjl+Q2wnQJrLd9CLygfyqNIgXrgCIQCDScw1DiXcoIwMoSdS

      C7TEjdie7Vq2P+qQjzIoDhazBw==

      -----END CERTIFICATE-----

      '}
invalid:
  spec: {trustBundle: nonsense}
update:
  metadata:
    labels: {team: a}
---
valid:
  apiVersion: certificates.k8s.io/v1
  kind: PodCertificateRequest
  metadata: {name: sample}
  spec: {signerName: example.com/signer, podName: web, podUID: a, serviceAccountName: robot, serviceAccountUID: b, nodeName: node-1,
    nodeUID: c, stubPKCS10Request: MIG7MGICAQAwADBZMBMGByqGSM49AgEGCCqGSM49AwEHA0IABIwjdfvq0/T1jBX2U7TavlidLt3gGvPYJ0K71WStSgL0SaEf44721g+5FlVYaVsv/3h34Ag9NDKjPI6ybd1gRBmgADAKBggqhkjOPQQDAgNJADBGAiEArLpwYT8ldH4ozsBJpghxslvr0J4pdFvSJM15oEj0zf8CIQCHBkkoU5NwdOh1RgmlBTbX/foKlg+pDhFeHKVl+KPPZg==}
invalid:
  spec: {maxExpirationSeconds: 5}
update:
  metadata:
    labels: {team: a}
