apiVersion: admitsim/v1
kind: Suite
description: Every key of the format, in a case that would fail without it.
anchors:
- &web {base: fixtures/apps.yaml, only: {name: web}}
- &inline {apiVersion: example.com/v1, kind: App, metadata: {name: web}, spec: {name: web}}
objects:
  api: {apiVersion: example.com/v1, kind: App, metadata: {name: api}, spec: {name: api}}
load: [fixtures/crd.yaml, fixtures/admission.yaml]
skipWebhooks: check.example.com
assumeControllers: true
cases:
- name: create
  description: Integers keep their 64 bits through a patch.
  object: {<<: *web, patch: {spec: {teir: gold}}}
  want:
    allowed: true
    code: 201
    fields: {spec.replicas: 3.0, spec.serial: 9223372036854775807}
    present: metadata.uid
    absent: [spec.image, spec.teir]
    pruned: spec.teir
    warnings: unknown field
    ran: no-interns
    didNotRun: check.example.com
    golden: {file: fixtures/web.golden.yaml, ignore: spec.tier}
- name: strict
  object: {base: *inline, patch: [{op: add, path: /spec/teir, value: gold}]}
  fieldValidation: Strict
  want: {denied: {at: spec.teir, stage: prune}, code: 400}
- name: several violations
  object: {base: *inline, patch: {spec: {name: Web, replicas: 0, tier: gold}}}
  want:
    denied:
    - {at: spec, containing: [gold needs, 5 replicas]}
    - {at: spec.name}
    allowOthers: true
- name: update
  old: *inline
  object: {base: *inline, patch: {spec: {name: api}}}
  want: {denied: true, message: 'App.example.com "web" is invalid: spec: Invalid value: name is immutable'}
- name: update what is given
  operation: update
  given: *web
  object: *inline
  want: {allowed: true, absent: spec.serial, noWarnings: true}
- name: merge patch of the status
  old: *inline
  subresource: status
  patch: {status: {ready: true}}
  want: {allowed: true, fields: {status: {ready: true}}}
- name: JSON patch of what is loaded
  load: *inline
  old: {stored: {apiVersion: example.com/v1, kind: App, namespace: default, name: web}}
  patch: [{op: copy, from: /spec/name, path: /spec/image}]
  want: {allowed: true, fields: {spec.image: web}}
- name: a custom resource takes no strategic merge patch
  old: *inline
  patch: {spec: {replicas: 4}}
  patchType: strategic
  want: {denied: true, code: 415}
- name: apply conflicts
  operation: apply
  old: {base: *inline, patch: {spec: {replicas: 2}}}
  object: {base: *inline, patch: {spec: {replicas: 4}}}
  fieldManager: autoscaler
  want: {denied: {at: spec.replicas}, code: 409}
- name: apply by force
  operation: apply
  old: {base: *inline, patch: {spec: {replicas: 2}}}
  object: {base: *inline, patch: {spec: {replicas: 4}}}
  fieldManager: autoscaler
  force: true
  want: {allowed: true, fields: {spec.replicas: 4}}
- name: delete
  operation: delete
  old: *inline
  want: {allowed: true, gone: true}
- name: delete on a condition
  operation: delete
  old: *inline
  deleteOptions: {gracePeriodSeconds: 0, propagationPolicy: Orphan, preconditions: {uid: other, resourceVersion: "1"}}
  want: {denied: true, code: 409}
- name: dry run
  object: *inline
  dryRun: true
  want: {allowed: true, absent: metadata.resourceVersion}
- name: what is loaded, as new
  load: *inline
  object: *inline
  asNew: true
  want: {allowed: true}
- name: user
  object: *inline
  user: guest
  want: {denied: {by: no-interns, containing: guest may not}}
- name: groups
  object: *inline
  user: {name: kim, groups: [interns]}
  want: {denied: {by: no-interns}}
- name: no controllers
  assumeControllers: false
  object: {base: *inline, patch: {metadata: {namespace: missing}}}
  want: {denied: {containing: not found}, code: 404}
- name: a variant without the binding's denial
  load:
    base: fixtures/admission.yaml
    only: {kind: ValidatingAdmissionPolicyBinding}
    patch: {spec: {validationActions: [Warn]}}
  object: *inline
  user: guest
  want: {allowed: true, warnings: [guest may not]}
- name: a named object, a long string and a keyword with its value
  object: {base: api, repeat: {at: spec.name, text: p, times: 30}}
  want: {denied: {at: spec.name, keyword: {maxLength: 31}}}
- name: a long list, and a rule that is false
  object:
    base: api
    patch: {metadata: {finalizers: [example.com/f$n]}, spec: {tier: gold}}
    repeat: {at: "metadata.finalizers[0]", times: 3, from: 0}
  want: {denied: {keyword: rule}}
