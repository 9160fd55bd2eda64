apiVersion: admitsim/v1
kind: Suite
load: crd.yaml
cases:
- {name: fails, object: sample.yaml, want: {denied: {at: spec.name}}}
- {name: cannot be judged, object: missing.yaml, want: {allowed: true}}
