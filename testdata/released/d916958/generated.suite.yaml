# Written by admitsim generate. These cases pin what the CRDs do today: read them, and judge
# whether that is right. Once this file is edited, admitsim generate will not write over it.
# checksum: 76ce7770e5bbe639
apiVersion: admitsim/v1
kind: Suite
load: [crd.yaml]
anchors:
- &app-v1
  apiVersion: platform.example.com/v1
  kind: App
  metadata: {name: example}
  spec: {name: example}
cases:
- name: the object app-v1 is valid
  object: *app-v1
  want: {allowed: true}

- name: spec.image has more than 255 characters
  object:
    base: *app-v1
    patch:
      spec:
        image: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa
  want: {denied: {at: spec.image, containing: "Too long: may not be more than 255 bytes"}}

- name: spec.image may have 255 characters
  object:
    base: *app-v1
    patch:
      spec:
        image: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa
  want: {allowed: true}

- name: spec.name has more than 31 characters
  object: {base: *app-v1, patch: {spec: {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}}}
  want: {denied: {at: spec.name, containing: "Too long: may not be more than 31 bytes"}}

- name: spec.name may have 31 characters
  object: {base: *app-v1, patch: {spec: {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}}}
  want: {allowed: true}

- name: spec.name does not match its pattern
  object: {base: *app-v1, patch: {spec: {name: "not valid!"}}}
  want: {denied: {at: spec.name, containing: "should match '^[a-z][a-z0-9-]{2,30}$'"}}

- name: "spec.ports[*].name has more than 15 characters"
  object: {base: *app-v1, patch: {spec: {ports: [{name: aaaaaaaaaaaaaaaa, port: 1}]}}}
  want: {denied: {at: "spec.ports[0].name", containing: "Too long: may not be more than 15 bytes"}}

- name: "spec.ports[*].name may have 15 characters"
  object: {base: *app-v1, patch: {spec: {ports: [{name: aaaaaaaaaaaaaaa, port: 1}]}}}
  want: {allowed: true}

- name: "spec.ports[*].port is above 65535"
  object: {base: *app-v1, patch: {spec: {ports: [{name: example, port: 65536}]}}}
  want: {denied: {at: "spec.ports[0].port", containing: should be less than or equal to 65535}}

- name: "spec.ports[*].port may be as high as 65535"
  object: {base: *app-v1, patch: {spec: {ports: [{name: example, port: 65535}]}}}
  want: {allowed: true}

- name: "spec.ports[*].port is below 1"
  object: {base: *app-v1, patch: {spec: {ports: [{name: example, port: 0}]}}}
  want: {denied: {at: "spec.ports[0].port", containing: should be greater than or equal to 1}}

- name: "spec.ports[*].port may be as low as 1"
  object: {base: *app-v1, patch: {spec: {ports: [{name: example, port: 1}]}}}
  want: {allowed: true}

- name: "spec.ports[*].protocol is none of the listed values"
  object: {base: *app-v1, patch: {spec: {ports: [{name: example, port: 1, protocol: Unknown}]}}}
  want: {denied: {at: "spec.ports[0].protocol", containing: 'supported values: "TCP", "UDP"'}}

- name: "spec.ports[*].name is missing"
  object: {base: *app-v1, patch: {spec: {ports: [{port: 1}]}}}
  want: {denied: {at: "spec.ports[0].name", containing: Required value}}

- name: "spec.ports[*].port is missing"
  object: {base: *app-v1, patch: {spec: {ports: [{name: example}]}}}
  want: {denied: {at: "spec.ports[0].port", containing: Required value}}

- name: "spec.ports[*] breaks the rule: port 22 is reserved"
  object: {base: *app-v1, patch: {spec: {ports: [{name: example, port: 22}]}}}
  want: {denied: {at: "spec.ports[0]", containing: port 22 is reserved}}

- name: spec.ports has more than 4 items
  object:
    base: *app-v1
    patch:
      spec:
        ports:
        - {name: example, port: 1}
        - {name: example2, port: 2}
        - {name: example3, port: 65535}
        - {name: example4, port: 65534}
        - {name: example5, port: 32768}
  want: {denied: {at: spec.ports, containing: "Too many: 5: must have at most 4 items"}}

- name: spec.ports may have 4 items
  object:
    base: *app-v1
    patch:
      spec:
        ports:
        - {name: example, port: 1}
        - {name: example2, port: 2}
        - {name: example3, port: 65535}
        - {name: example4, port: 65534}
  want: {allowed: true}

- name: spec.ports has a duplicate
  object: {base: *app-v1, patch: {spec: {ports: [{name: example, port: 1}, {name: example, port: 1}]}}}
  want: {denied: {at: "spec.ports[1]", containing: 'Duplicate value: {"name":"example"}'}}

- name: spec.replicas is above 100
  object: {base: *app-v1, patch: {spec: {replicas: 101}}}
  want: {denied: {at: spec.replicas, containing: should be less than or equal to 100}}

- name: spec.replicas may be as high as 100
  object: {base: *app-v1, patch: {spec: {replicas: 100}}}
  want: {allowed: true}

- name: spec.replicas is below 1
  object: {base: *app-v1, patch: {spec: {replicas: 0}}}
  want: {denied: {at: spec.replicas, containing: should be greater than or equal to 1}}

- name: spec.replicas may be as low as 1
  object: {base: *app-v1, patch: {spec: {replicas: 1}}}
  want: {allowed: true}

- name: spec.tier is none of the listed values
  object: {base: *app-v1, patch: {spec: {tier: Unknown}}}
  want: {denied: {at: spec.tier, containing: 'supported values: "bronze", "silver", "gold"'}}

- name: spec.name is missing
  object: {base: *app-v1, patch: {spec: {name: null}}}
  want: {denied: {at: spec.name, containing: Required value}}

- name: "spec breaks the rule: gold needs at least 5 replicas"
  object: {base: *app-v1, patch: {spec: {tier: gold}}}
  want: {denied: {at: spec, containing: gold needs at least 5 replicas}}

- name: "spec breaks the rule: name is immutable"
  old: *app-v1
  object: {base: *app-v1, patch: {spec: {name: other}}}
  want: {denied: {at: spec.name, containing: name is immutable}}

- name: spec is missing
  object: {base: *app-v1, patch: {spec: null}}
  want: {denied: {at: spec, containing: Required value}}
