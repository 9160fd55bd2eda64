about: A default of 2.0 is a float to the rules of an integer, under a rule with optionalOldSelf and beside one.
steps:
- verb: create
  object: {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: unders.example.com}}
  dryRun: true
  body: >-
    {"apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition", "metadata": {"name": "unders.example.com"}, "spec": {"group": "example.com", "scope": "Cluster", "names": {"kind": "Under", "plural": "unders"}, "versions": [{"name": "v1", "served": true, "storage": true, "schema": {"openAPIV3Schema": {"type": "object", "properties": {"a": {"type": "integer", "default": 2.0, "x-kubernetes-validations": [{"rule": "!oldSelf.hasValue() || oldSelf.value() == self", "optionalOldSelf": true}]}}}}}]}}
- verb: create
  object: {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: neighbours.example.com}}
  dryRun: true
  body: >-
    {"apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition", "metadata": {"name": "neighbours.example.com"}, "spec": {"group": "example.com", "scope": "Cluster", "names": {"kind": "Neighbour", "plural": "neighbours"}, "versions": [{"name": "v1", "served": true, "storage": true, "schema": {"openAPIV3Schema": {"type": "object", "properties": {"a": {"type": "integer", "default": 2, "x-kubernetes-validations": [{"rule": "!oldSelf.hasValue() || oldSelf.value() == self", "optionalOldSelf": true}]}, "b": {"type": "integer", "default": 2.0, "x-kubernetes-validations": [{"rule": "self >= oldSelf"}]}}}}}]}}
