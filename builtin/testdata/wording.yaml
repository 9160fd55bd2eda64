# Which part of a real server uses which words. TestRecordedCasesThroughAdmit takes from
# here the stage and the source that each recorded denial must have. The rows are
# model-labelled, from upstream's source and not from a trace.

# A denial that names its webhook or policy needs no row. The others take the first row that
# fits. What is left of "is invalid" is from validation, and any other denial fails the test.
refusers:
- {stage: authorize, source: RBAC, says: 'is forbidden: User "[^"]+" cannot '}

- {stage: prune, says: 'strict decoding error: unknown field|: field not declared in schema$'}
- {stage: decode, says: 'cannot be handled as a|^the object provided is unrecognized|^the API version in the data|^no kind is registered'}
- {stage: decode, says: '^the body of the request was in an unknown format|^PatchOptions\.| is not supported on resources of kind'}
- {stage: decode, says: '^ "" is invalid: patch: |^error decoding patch|^the server rejected our request|declared merge key|^unknown patch type'}
- {stage: decode, says: '^Apply failed with|^failed to create typed patch object|^failed to convert new object|^invalid object type'}
- {stage: decode, says: '^the server could not find the requested resource$'}
- {stage: decode, says: '^metadata.managedFields must be nil|^the name of the object|uid mismatch: the provided object|Precondition failed'}

- {stage: mutate, source: NamespaceLifecycle, says: '^namespaces "[^"]+" not found|because it is being terminated|this namespace may not be deleted'}
- {stage: mutate, source: PodNodeSelector, says: pod node label selector conflicts}
- {stage: mutate, source: ServiceAccount, says: error looking up service account}
- {stage: mutate, source: NodeRestriction, says: 'is forbidden: (node "|is not allowed to modify labels|can only access node lease)'}
- {stage: mutate, source: Priority, says: 'no PriorityClass with name|priority admission controller computed'}
- {stage: mutate, source: RuntimeClass, says: 'pod rejected: RuntimeClass|conflict: runtimeClass'}
- {stage: mutate, source: the last webhook called, says: '^Internal error occurred: (\w+ operation does not apply|testing value|Unable to complete the copy)|^converting \('}
- {stage: mutate, source: the webhook with that condition, says: "is forbidden: expression '.*' resulted in error"}
- {stage: mutate, says: create not allowed while custom resource definition is terminating}

# The registry's own checks, after mutation and before validation.
- {stage: prepare, says: '^the namespace of the provided object|is attempting to grant RBAC permissions|^strconv.ParseUint|^the spec replicas field'}
- {stage: prepare, says: '^Internal error occurred: failed to allocate a (nodePort|serviceIP)'}
- {stage: prepare, says: '^name in URL does not match|^target.name: Required value|^no namespace on request|^rolebindings.* "ghost" not found'}
- {stage: openapi, source: built-in validation, says: 'metadata.resourceVersion: Invalid value: 0: must be specified for an update'}

- {stage: validate, source: AlwaysPullImages, says: 'is forbidden: .*imagePullPolicy'}
- {stage: validate, source: CertificateApproval, says: not permitted to approve requests}
- {stage: validate, source: LimitPodHardAntiAffinityTopology, says: has TopologyKey}
- {stage: validate, source: LimitRanger, says: 'is forbidden: \[?((maximum|minimum) \S+ usage per|\S+ max limit to request ratio)'}
- {stage: validate, source: NamespaceExists, says: '^namespaces "[^"]+" not found'}
- {stage: validate, source: OwnerReferencesPermissionEnforcement, says: cannot set (an ownerRef|blockOwnerDeletion)}
- {stage: validate, source: PersistentVolumeClaimResize, says: only dynamically provisioned pvc}
- {stage: validate, source: PodSecurity, says: 'violates PodSecurity|^Namespace "[^"]+" is invalid: (\[CAUSES\]$|metadata.labels\[pod-security)'}
- {stage: validate, source: Priority, says: is already marked as default}
- {stage: validate, source: ResourceQuota, says: 'is forbidden: (exceeded|failed|status unknown for|insufficient) quota|^insufficient quota to match'}

- {stage: save, says: 'already exists$|^resourceVersion should not be set|the object has been modified'}
- {stage: save, source: the CRD, says: ^conversion webhook for}
- {stage: save, subresources: [eviction, binding, token], says: 'disruption ?budget|DisruptionBudget|^Operation cannot be fulfilled|^pods "[^"]+" not found'}

# The object that a request is for is looked up before admission.
- {stage: decode, says: '^\S+ "[^"]+" not found$|this is a system priority class and cannot be deleted'}

# The causes about a custom resource that are not from a rule, and the keyword behind each.
# With onHolder, it is a keyword of the object or list that holds the value.
keywords:
- {keyword: minimum, says: ' in body should be greater than'}
- {keyword: maximum, says: ' in body should be less than'}
- {keyword: multipleOf, says: ' in body should be a multiple of'}
- {keyword: pattern, says: ' in body should match'}
- {keyword: minLength, says: ' in body should be at least \d+ chars'}
- {keyword: minItems, says: ' in body should have at least \d+ items'}
- {keyword: maxLength, says: '^Too long: '}
- {keyword: maxItems, says: '^Too many: '}
- {keyword: enum, says: '^Unsupported value: '}
- {keyword: type, says: ' in body must be of type (string|integer|number|boolean|object|array): '}
- {keyword: format, says: ' in body must be of type (date|duration|byte|uuid|ip|email|host|cidr|uri)'}
- {keyword: required, onHolder: true, says: '^Required value$'}
- {keyword: x-kubernetes-list-type, onHolder: true, says: '^Duplicate value: ([^:]*|\{.*\})$'}
- {says: ' in body |must (not )?validate|value must be of type'}
