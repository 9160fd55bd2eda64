# yaml-language-server: $schema=../../docs/suite.schema.json
apiVersion: admitsim/v1
kind: Suite
load: config/crd/bases
anchors:
- &sample config/samples/platform_v1_app.yaml
cases:
- name: the sample gets its defaults
  object: *sample
  want:
    allowed: true
    golden: testdata/sample.golden.yaml

- name: gold with enough replicas
  object: {base: *sample, patch: {spec: {tier: gold, replicas: 5}}}
  want:
    allowed: true
    noWarnings: true

- name: a misspelt field is pruned, so gold has too few replicas
  object: testdata/invalid.yaml
  want:
    denied: {at: spec, containing: at least 5 replicas}
    pruned: spec.replcias

- name: no spec
  object:
    apiVersion: platform.example.com/v1
    kind: App
    metadata: {name: web}
  want:
    denied: {at: spec, containing: Required value}

- name: no name
  object: {base: *sample, patch: {spec: {name: null}}}
  want:
    denied: {at: spec.name, containing: Required value}

- name: a name that is too long
  object: {base: *sample, patch: {spec: {name: the-storefront-of-the-northern-region}}}
  want:
    denied: {at: spec.name, containing: Too long}

- name: a name in capitals, no replicas and an unknown tier
  object: {base: *sample, patch: {spec: {name: Web, replicas: 0, tier: platinum}}}
  want:
    denied:
    - {at: spec.name, containing: should match}
    - {at: spec.replicas, containing: greater than or equal to 1}
    - {at: spec.tier, containing: Unsupported value}

- name: ports out of range
  object:
    base: *sample
    patch:
      spec:
        ports:
        - {name: low, port: 0}
        - {name: high, port: 65536}
  want:
    denied:
    - at: spec.ports[0].port
    - at: spec.ports[1].port

- name: a port with a long name, an unknown protocol and no number
  object: {base: *sample, patch: {spec: {ports: [{name: prometheus-metrics, protocol: SCTP}]}}}
  want:
    denied:
    - {at: "spec.ports[0].name", containing: Too long}
    - {at: "spec.ports[0].protocol", containing: Unsupported value}
    - {at: "spec.ports[0].port", containing: Required value}

- name: two ports of one name
  object:
    base: *sample
    patch:
    - {op: add, path: /spec/ports/-, value: {name: http, port: 8081}}
  want:
    denied: {at: "spec.ports[1]", containing: Duplicate value}

- name: five ports
  object:
    base: *sample
    patch:
      spec:
        ports: [{name: a, port: 1}, {name: b, port: 2}, {name: c, port: 3}, {name: d, port: 4}, {name: e, port: 5}]
  want:
    denied: {at: spec.ports, containing: Too many}

- name: the name is immutable
  old: *sample
  patch: {spec: {name: api}}
  want:
    denied: {at: spec.name, containing: immutable, stage: cel}

- name: an App that is too large already can still get a new image
  old: {base: *sample, patch: {spec: {replicas: 200}}}
  patch: {spec: {image: "registry.example.com/web:1.5.0"}}
  want:
    allowed: true
    fields: {spec.replicas: 200}

- name: scaling is validated too
  old: *sample
  subresource: scale
  patch: {spec: {replicas: 101}}
  want:
    denied: {at: spec.replicas, containing: less than or equal to 100}

- name: a write to the status leaves the spec alone
  old: *sample
  subresource: status
  patch: {spec: {replicas: 9}, status: {replicas: 2}}
  want:
    allowed: true
    fields: {spec.replicas: 3, status.replicas: 2}
