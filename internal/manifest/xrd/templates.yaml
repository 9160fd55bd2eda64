# What Crossplane adds to the CRD of each sort of composite resource, and to that of a claim.
# The defaults of the two policies come from the XRD.
anchors:
- &string {type: string}
- &time {type: string, format: date-time}
- &named {type: object, required: [name], properties: {name: *string}}
- &selector
  type: object
  required: [matchLabels]
  properties: {matchLabels: {type: object, additionalProperties: *string}}
- &composition
  compositionRef: *named
  compositionSelector: *selector
  compositionRevisionRef: *named
  compositionRevisionSelector: *selector
  compositionUpdatePolicy: {type: string, enum: [Automatic, Manual]}
- &referencesAnywhere
  type: array
  x-kubernetes-list-type: atomic
  items:
    type: object
    required: [apiVersion, kind]
    properties: {apiVersion: *string, kind: *string, name: *string, namespace: *string}
- &conditions
  type: array
  x-kubernetes-list-type: map
  x-kubernetes-list-map-keys: [type]
  items:
    type: object
    required: [lastTransitionTime, reason, status, type]
    properties:
      lastTransitionTime: *time
      message: *string
      observedGeneration: {type: integer, format: int64}
      reason: *string
      status: *string
      type: *string
- &synced {name: SYNCED, type: string, jsonPath: ".status.conditions[?(@.type=='Synced')].status"}
- &ready {name: READY, type: string, jsonPath: ".status.conditions[?(@.type=='Ready')].status"}
- &responsive {name: RESPONSIVE, type: string, jsonPath: ".status.conditions[?(@.type=='Responsive')].status"}
- &age {name: AGE, type: date, jsonPath: .metadata.creationTimestamp}

namespaced:
  scope: Namespaced
  category: composite
  spec:
    crossplane:
      type: object
      properties:
        <<: *composition
        resourceRefs:
          type: array
          x-kubernetes-list-type: atomic
          items:
            type: object
            required: [apiVersion, kind]
            properties: {apiVersion: *string, kind: *string, name: *string}
  status: &status
    conditions: *conditions
    crossplane:
      type: object
      properties: {deletionPolicy: {type: string, enum: [Background, Foreground, Pipeline]}}
  columns: &columns
  - *synced
  - *ready
  - *responsive
  - {name: COMPOSITION, type: string, jsonPath: .spec.crossplane.compositionRef.name}
  - {name: COMPOSITIONREVISION, type: string, jsonPath: .spec.crossplane.compositionRevisionRef.name, priority: 1}
  - *age

cluster:
  scope: Cluster
  category: composite
  spec:
    crossplane:
      type: object
      properties:
        <<: *composition
        resourceRefs: *referencesAnywhere
  status: *status
  columns: *columns

legacyCluster:
  scope: Cluster
  category: composite
  spec:
    <<: *composition
    resourceRefs: *referencesAnywhere
    claimRef:
      type: object
      required: [apiVersion, kind, namespace, name]
      properties: {apiVersion: *string, kind: *string, namespace: *string, name: *string}
    writeConnectionSecretToRef:
      type: object
      required: [name, namespace]
      properties: {name: *string, namespace: *string}
  status: &legacyStatus
    conditions: *conditions
    connectionDetails: {type: object, properties: {lastPublishedTime: *time}}
    claimConditionTypes: {type: array, x-kubernetes-list-type: set, items: *string}
  columns:
  - *synced
  - *ready
  - *responsive
  - {name: COMPOSITION, type: string, jsonPath: .spec.compositionRef.name}
  - {name: COMPOSITIONREVISION, type: string, jsonPath: .spec.compositionRevisionRef.name, priority: 1}
  - *age

claim:
  scope: Namespaced
  category: claim
  spec:
    <<: *composition
    compositeDeletePolicy: {type: string, enum: [Background, Foreground]}
    resourceRef:
      type: object
      required: [apiVersion, kind, name]
      properties: {apiVersion: *string, kind: *string, name: *string}
    writeConnectionSecretToRef: *named
  status: *legacyStatus
  columns:
  - *synced
  - *ready
  - {name: CONNECTION-SECRET, type: string, jsonPath: .spec.writeConnectionSecretToRef.name}
  - *age
