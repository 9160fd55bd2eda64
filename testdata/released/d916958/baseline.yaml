# The findings that admitsim accepts. Any entry can have a reason, which --update-baseline keeps.
formatVersion: 1
diff:
  - crd: apps.platform.example.com
    version: v1
    field: spec.image
    keyword: properties
    class: data-loss
    reason: no object ever set it
  - crd: apps.platform.example.com
    version: v1
    field: spec.replicas
    keyword: maximum
    class: breaking
    subject: "50"
lint:
  # The controller never removes the zone.
  - crd: apps.platform.example.com
    field: spec.zone
    check: dodgeable-rule
    severity: warning
    subject: self == oldSelf
