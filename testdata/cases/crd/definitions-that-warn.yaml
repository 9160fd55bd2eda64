about: CRDs that are admitted with warnings or with odd names, columns and groups, and the first requests for their objects.
setup:
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {name: things.example.k8s.io, annotations: {api-approved.kubernetes.io: "unapproved, for a test"}}
  spec: {group: example.k8s.io, scope: Cluster, names: {kind: Thing, plural: things}, versions: &open [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]}
steps:
- verb: create
  object: &odd
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata: {name: sheep.example.com, labels: {a: b}}
    spec:
      group: example.com
      scope: Namespaced
      names: {kind: Sheep, plural: sheep, singular: sheep, listKind: Flock, shortNames: [sh], categories: [all]}
      versions:
      - name: first
        served: true
        storage: true
        deprecated: true
        selectableFields: [{jsonPath: .spec.count}, {jsonPath: .spec.shorn}]
        additionalPrinterColumns:
        - {name: Count, type: string, jsonPath: .spec.count}
        - {name: Weight, type: integer, jsonPath: .spec.weight, priority: 1}
        - {name: Tags, type: string, jsonPath: ".spec.tags[*]"}
        - {name: Ready, type: boolean, jsonPath: '.spec.tags[?(@=="b")]'}
        schema: &schema
          openAPIV3Schema:
            type: object
            properties:
              spec:
                type: object
                properties:
                  count: {type: integer, format: uint8}
                  shorn: {type: boolean, format: int32}
                  weight: {type: number, format: float, multipleOf: 0.1}
                  name: {type: string, format: k8s-short-name}
                  mood: {type: string, format: made-up}
                  tags: {type: array, items: {type: string, format: int64}}
      - {name: v1alpha1, served: true, storage: false, schema: *schema}
      - {name: v2, served: false, storage: false, schema: *schema}
- {verb: create, object: &a {apiVersion: example.com/first, kind: Sheep, metadata: {name: a}, spec: {count: 300, shorn: true, weight: 0.3, mood: any, tags: [a, b]}}}
- {verb: create, object: {apiVersion: example.com/v1alpha1, kind: Sheep, metadata: {name: b}, spec: {weight: 1.0e+39, name: Not_Short}}}
- {verb: create, object: {apiVersion: example.com/v1alpha1, kind: Sheep, metadata: {name: c}}}
- {verb: list, object: *a, fieldSelector: "spec.count=300,spec.shorn=true"}
- {verb: list, object: *a, fieldSelector: "spec.count="}
- {verb: list, object: {apiVersion: example.com/v1alpha1, kind: Sheep}, fieldSelector: spec.count=300}
- {verb: list, object: *a, accept: "application/json;as=Table;g=meta.k8s.io;v=v1"}
- {verb: list, object: *a, accept: "application/json;as=PartialObjectMetadataList;g=meta.k8s.io;v=v1"}
- {verb: patch, patchType: merge, patch: {spec: {names: {listKind: Herd, shortNames: null}}}, object: *odd}
- {verb: list, object: *a, labelSelector: absent}
- {verb: patch, patchType: merge, patch: {spec: {names: {kind: Ewe}}}, object: *odd}
- {verb: patch, patchType: merge, patch: {spec: {preserveUnknownFields: true}}, object: *odd}
- {verb: patch, patchType: json, patch: [{op: replace, path: /spec/versions/0/served, value: false}, {op: replace, path: /spec/versions/1/served, value: false}], object: *odd}
- {verb: delete, object: *odd}
- {verb: create, object: {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: others.example.k8s.io}, spec: {group: example.k8s.io, scope: Cluster, names: {kind: Other, plural: others}, versions: *open}}}
- {verb: create, object: {apiVersion: example.k8s.io/v1, kind: Thing, metadata: {name: a, namespace: ignored}}}
- {verb: create, object: {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: namespaces.example.com}, spec: {group: example.com, scope: Cluster, names: {kind: Namespace, plural: namespaces}, versions: *open}}}
- {verb: create, object: &ns {apiVersion: example.com/v1, kind: Namespace, metadata: {name: a}}}
- {verb: patch, patchType: merge, patch: {metadata: {labels: {a: b}}}, object: *ns}
- {verb: create, object: {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: statuses.example.com}, spec: {group: example.com, scope: Namespaced, names: {kind: Status, plural: statuses}, versions: *open}}}
- {verb: create, object: &status {apiVersion: example.com/v1, kind: Status, metadata: {name: a}}}
- {verb: delete, object: *status}
- {verb: create, object: {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: secrets.example.com}, spec: {group: example.com, scope: Namespaced, names: {kind: SecretList, plural: secrets}, versions: *open}}}
- {verb: apply, object: {apiVersion: example.com/v1, kind: SecretList, metadata: {name: a}}}
- {verb: create, object: {apiVersion: example.com/v1, kind: SecretList, metadata: {name: b}, items: [{a: b}]}}
