about: Rules that use Kubernetes' CEL libraries and typed formats, with selectable fields and printer columns.
setup:
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {name: probes.example.com}
  spec:
    group: example.com
    scope: Namespaced
    names: {kind: Probe, plural: probes}
    versions:
    - name: v1
      served: true
      storage: true
      selectableFields: [{jsonPath: .spec.loud}, {jsonPath: .spec.count}]
      additionalPrinterColumns:
      - {name: Ratio, type: number, jsonPath: .spec.ratio}
      - {name: Tags, type: string, jsonPath: .spec.tags}
      - {name: Wrong, type: integer, jsonPath: .spec.url, priority: 1}
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              x-kubernetes-validations:
              - {rule: "!has(self.labels) || self.labels.all(k, v, k != v)", fieldPath: ".labels['a.b']", reason: FieldValueForbidden}
              properties:
                loud: {type: boolean}
                count: {type: integer, x-kubernetes-validations: [{rule: 10 / self > 0, messageExpression: "string(1 / (self - 11))"}]}
                ratio: {type: number, x-kubernetes-validations: [{rule: self * 2.0 < 5}]}
                url: {type: string, maxLength: 99, x-kubernetes-validations: [{rule: "url(self).getScheme() == 'https'"}]}
                net: {type: string, maxLength: 99, x-kubernetes-validations: [{rule: "cidr(self).containsIP('10.0.0.1')"}]}
                memory: {x-kubernetes-int-or-string: true, maxLength: 20, x-kubernetes-validations: [{rule: "quantity(string(self)).isLessThan(quantity('1Gi'))"}]}
                version: {type: string, maxLength: 20, x-kubernetes-validations: [{rule: "semver(self, true).major() > 0"}]}
                host: {type: string, maxLength: 70, x-kubernetes-validations: [{rule: "!format.dns1123Label().validate(self).hasValue()"}]}
                at: {type: string, format: date-time, x-kubernetes-validations: [{rule: "self > timestamp('2020-01-01T00:00:00Z')"}]}
                every: {type: string, format: duration, x-kubernetes-validations: [{rule: "self >= duration('1m')"}]}
                blob: {type: string, format: byte, maxLength: 20, x-kubernetes-validations: [{rule: size(self) == 1}]}
                short: {type: string, format: k8s-short-name}
                labels: {type: object, maxProperties: 3, additionalProperties: {type: string, maxLength: 9}}
                tags:
                  type: array
                  maxItems: 4
                  x-kubernetes-list-type: set
                  items: {type: string, maxLength: 9}
                  x-kubernetes-validations:
                  - {rule: self == oldSelf, message: is fixed}
                  - {rule: "sets.contains(['a', 'b'], self)", messageExpression: "'has ' + self.join(', ')"}
steps:
- verb: create
  object:
    apiVersion: example.com/v1
    kind: Probe
    metadata: {name: good, namespace: default}
    spec: {loud: true, count: 2, ratio: 2, url: "https://a", net: 10.0.0.0/8, memory: 500, version: v1.2, host: a, at: "2021-01-01T01:00:00+01:00", every: 2m, blob: eA==, short: a, tags: [a, b]}
- verb: create
  object:
    apiVersion: example.com/v1
    kind: Probe
    metadata: {name: bad, namespace: default}
    spec: {count: 11, ratio: 2.5, url: "http://a", net: 11.0.0.0/8, memory: 2Gi, version: "0.1", host: A, at: "2019-01-01T00:00:00Z", every: 2s, blob: eHk=, tags: [c, a], labels: {x: x}}
- verb: create
  object:
    apiVersion: example.com/v1
    kind: Probe
    metadata: {name: errors, namespace: default}
    spec: {count: 0, url: "a b", net: ten, memory: much, version: one, every: 1d}
- {verb: create, object: {apiVersion: example.com/v1, kind: Probe, metadata: {name: formats, namespace: default}, spec: {short: A_, blob: "!", at: today}}}
- {verb: patch, patchType: merge, patch: {spec: {tags: [b, a]}}, object: &good {apiVersion: example.com/v1, kind: Probe, metadata: {name: good, namespace: default}}}
- {verb: patch, patchType: merge, patch: {spec: {tags: [b]}}, object: *good}
- {verb: patch, patchType: strategic, patch: {spec: {loud: false}}, object: *good}
- {verb: patch, patchType: merge, patch: {kind: Other}, object: *good}
- {verb: patch, patchType: merge, patch: {metadata: {name: renamed}}, object: *good}
- {verb: patch, patchType: json, patch: [{op: replace, path: "", value: []}], object: *good}
- {verb: list, fieldSelector: "spec.loud=true,spec.count!=3", object: &probes {apiVersion: example.com/v1, kind: Probe, metadata: {namespace: default}}}
- {verb: list, fieldSelector: spec.ratio=2, object: *probes}
- {verb: list, accept: "application/json;as=Table;v=v1;g=meta.k8s.io", object: *probes}
