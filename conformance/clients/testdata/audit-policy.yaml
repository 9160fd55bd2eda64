apiVersion: audit.k8s.io/v1
kind: Policy
rules:
- level: None
  namespaces: [audited]
  verbs: [list]
- level: RequestResponse
  namespaces: [audited]
  resources: [{group: example.com}]
- level: Request
  namespaces: [audited]
  resources: [{group: "", resources: [configmaps, pods]}]
  omitStages: [RequestReceived]
  omitManagedFields: true
- level: Metadata
  namespaces: [audited]
- level: Metadata
  nonResourceURLs: [/version]
