# This takes the place of Crossplane's CRD for XRDs. It admits and defaults the same objects, in words of its own.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: compositeresourcedefinitions.apiextensions.crossplane.io}
spec:
  group: apiextensions.crossplane.io
  scope: Cluster
  names: {kind: CompositeResourceDefinition, plural: compositeresourcedefinitions, shortNames: [xrd, xrds], categories: [crossplane]}
  versions:
  - name: v1
    served: true
    storage: true
    subresources: {status: {}}
    schema:
      openAPIV3Schema:
        type: object
        properties:
          status: &anything {type: object, x-kubernetes-preserve-unknown-fields: true}
          spec:
            type: object
            required: [group, names, versions]
            x-kubernetes-validations:
            - {rule: "self.scope == 'LegacyCluster' || !has(self.claimNames)", message: claimNames needs the scope LegacyCluster}
            - {rule: "self.scope == 'LegacyCluster' || !has(self.connectionSecretKeys)", message: connectionSecretKeys needs the scope LegacyCluster}
            properties:
              group: &group
                type: string
                x-kubernetes-validations: [&immutable {rule: self == oldSelf, message: it cannot be changed}]
              scope: {type: string, enum: [LegacyCluster, Namespaced, Cluster], default: LegacyCluster, x-kubernetes-validations: [*immutable]}
              names: &names
                type: object
                required: [kind, plural]
                properties: &nameFields
                  kind: &string {type: string}
                  listKind: *string
                  plural: *string
                  singular: *string
                  shortNames: &strings {type: array, items: *string}
                  categories: *strings
                x-kubernetes-validations:
                - *immutable
                - {rule: self.plural == self.plural.lowerAscii(), message: plural must be in lower case}
                - {rule: "!has(self.singular) || self.singular == self.singular.lowerAscii()", message: singular must be in lower case}
              claimNames: *names
              connectionSecretKeys: *strings
              defaultCompositeDeletePolicy: {type: string, enum: [Background, Foreground], default: Background}
              defaultCompositionUpdatePolicy: &updatePolicy {type: string, enum: [Automatic, Manual], default: Automatic}
              defaultCompositionRef: &named {type: object, required: [name], properties: {name: *string}}
              enforcedCompositionRef: &enforced {<<: *named, x-kubernetes-validations: [*immutable]}
              metadata: &metadata
                type: object
                properties:
                  labels: &stringMap {type: object, additionalProperties: *string}
                  annotations: *stringMap
              defaultCompositionRevisionSelector: &selector
                type: object
                x-kubernetes-map-type: atomic
                properties:
                  matchLabels: *stringMap
                  matchExpressions:
                    type: array
                    items: {type: object, required: [key, operator], properties: {key: *string, operator: *string, values: *strings}}
              conversion:
                type: object
                required: [strategy]
                x-kubernetes-validations:
                - {rule: "self.strategy == 'Webhook' && has(self.webhook)", message: v1 takes only the strategy Webhook with a webhook}
                properties: &conversionFields
                  strategy: *string
                  webhook:
                    type: object
                    required: [conversionReviewVersions]
                    properties:
                      conversionReviewVersions: *strings
                      clientConfig:
                        type: object
                        properties:
                          url: *string
                          caBundle: {type: string, format: byte}
                          service:
                            type: object
                            required: [name, namespace]
                            properties: {name: *string, namespace: *string, path: *string, port: &int32 {type: integer, format: int32}}
              versions: &versions
                type: array
                items:
                  type: object
                  required: [name, referenceable, served]
                  properties:
                    name: *string
                    served: {type: boolean}
                    referenceable: {type: boolean}
                    deprecated: {type: boolean}
                    deprecationWarning: {type: string, maxLength: 256}
                    schema: {type: object, properties: {openAPIV3Schema: *anything}}
                    additionalPrinterColumns:
                      type: array
                      items:
                        type: object
                        required: [jsonPath, name, type]
                        properties: {name: *string, type: *string, format: *string, description: *string, jsonPath: *string, priority: *int32}
                    subresources:
                      type: object
                      properties:
                        scale:
                          type: object
                          required: [specReplicasPath, statusReplicasPath]
                          properties: {specReplicasPath: *string, statusReplicasPath: *string, labelSelectorPath: *string}
  - name: v2
    served: true
    storage: false
    subresources: {status: {}}
    schema:
      openAPIV3Schema:
        type: object
        properties:
          status: *anything
          spec:
            type: object
            required: [group, names, versions]
            x-kubernetes-validations:
            - {rule: "!has(self.claimNames)", message: v2 has no claimNames}
            - {rule: "!has(self.connectionSecretKeys)", message: v2 has no connectionSecretKeys}
            properties:
              group: *group
              scope: {type: string, enum: [Namespaced, Cluster], default: Namespaced, x-kubernetes-validations: [*immutable]}
              names: *names
              claimNames: {type: object, required: [kind, plural], properties: *nameFields}
              connectionSecretKeys: *strings
              defaultCompositeDeletePolicy: {type: string, enum: [Background, Foreground]}
              defaultCompositionUpdatePolicy: *updatePolicy
              defaultCompositionRef: *named
              enforcedCompositionRef: *enforced
              metadata: *metadata
              defaultCompositionRevisionSelector: *selector
              conversion: {type: object, required: [strategy], properties: *conversionFields}
              versions: *versions
