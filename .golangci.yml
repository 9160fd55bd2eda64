version: "2"
run:
  timeout: 20m
linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errorlint
    - misspell
    - nolintlint
    - revive
    - unconvert
    - usestdlibvars
  settings:
    depguard:
      rules:
        # The helpers know nothing of the rest.
        leaves:
          list-mode: lax
          files:
            - "**/internal/memo/**"
            - "**/internal/output/**"
            - "!$test"
          allow:
            - github.com/admitsim/admitsim/internal/output/
          deny:
            - pkg: github.com/admitsim/admitsim
        # What changes with a release depends on nothing of ours.
        upstream:
          list-mode: lax
          files:
            - "**/internal/upstream/**"
            - "!$test"
          allow:
            - github.com/admitsim/admitsim/internal/upstream
            - github.com/admitsim/admitsim/internal/memo
            - github.com/admitsim/admitsim/internal/output/
          deny:
            - pkg: github.com/admitsim/admitsim
        # Reading files needs no server.
        manifest:
          list-mode: lax
          files:
            - "**/internal/manifest/**"
            - "!$test"
          allow:
            - github.com/admitsim/admitsim/internal/manifest
            - github.com/admitsim/admitsim/internal/memo
            - github.com/admitsim/admitsim/internal/output/
            - github.com/admitsim/admitsim/internal/upstream
          deny:
            - pkg: github.com/admitsim/admitsim
        # The server and its trace lie below the front door.
        engine:
          list-mode: lax
          files:
            - "**/internal/apiserver/**"
            - "**/internal/trace/**"
            - "!$test"
          allow:
            - github.com/admitsim/admitsim/cel
            - github.com/admitsim/admitsim/defaulting
            - github.com/admitsim/admitsim/pruning
            - github.com/admitsim/admitsim/schema
            - github.com/admitsim/admitsim/internal/apiserver
            - github.com/admitsim/admitsim/internal/manifest
            - github.com/admitsim/admitsim/internal/memo
            - github.com/admitsim/admitsim/internal/output/
            - github.com/admitsim/admitsim/internal/shape
            - github.com/admitsim/admitsim/internal/trace
            - github.com/admitsim/admitsim/internal/upstream
          deny:
            - pkg: github.com/admitsim/admitsim
        # A client reaches the cluster through the interface Cluster alone.
        client:
          list-mode: lax
          files:
            - "**/internal/deploy/client/**"
            - "!$test"
          allow:
            - github.com/admitsim/admitsim/internal/deploy/client
            - github.com/admitsim/admitsim/internal/deploy/object
            - github.com/admitsim/admitsim/internal/manifest
            - github.com/admitsim/admitsim/internal/output/
            - github.com/admitsim/admitsim/internal/upstream
            - github.com/admitsim/admitsim/pipeline
          deny:
            - pkg: github.com/admitsim/admitsim
        # Controllers know nothing of who wrote an object.
        workload:
          files:
            - "**/internal/deploy/workload/**"
            - "!$test"
          deny:
            - pkg: github.com/admitsim/admitsim/internal/deploy
        # check is options and results, and all its work is in internal/deploy.
        check:
          list-mode: lax
          files:
            - "**/check/*.go"
            - "!$test"
          allow:
            - github.com/admitsim/admitsim/internal/deploy
            - github.com/admitsim/admitsim/internal/output/
            - github.com/admitsim/admitsim/pipeline
          deny:
            - pkg: github.com/admitsim/admitsim
        # The judge of our answers shares no code with what it judges.
        replay:
          files:
            - "**/internal/replay/*.go"
            - "!$test"
          deny:
            - pkg: github.com/admitsim/admitsim
        # The command reaches a cluster only through the public API.
        command:
          files:
            - "**/cmd/admitsim/**"
            - "!$test"
          deny:
            - pkg: github.com/admitsim/admitsim/internal/apiserver
        # Only those who import builtin compile k8s.io/kubernetes.
        kubernetes:
          files:
            - "$all"
            - "!**/builtin/**"
            - "!**/internal/deploy/*.go"
            - "!**/internal/deploy/workload/**"
            - "!**/internal/apiserver/kinds/intree/**"
            - "!**/conformance/**"
            - "!$test"
          deny:
            - pkg: k8s.io/kubernetes
            - pkg: github.com/admitsim/admitsim/internal/apiserver/kinds/intree
        # A table of cases does not link the search.
        tables:
          files:
            - "**/pipeline/**"
            - "**/internal/expect/**"
            - "!$test"
          deny:
            - pkg: github.com/admitsim/admitsim/property
        # Importers choose their own controller-runtime, or none.
        controller-runtime:
          files:
            - "$all"
            - "!**/conformance/**"
          deny:
            - pkg: sigs.k8s.io/controller-runtime
        # The library is whole without builtin.
        builtin:
          files:
            - "**/pipeline/**"
            - "**/property/*.go"
            - "**/snapshot/**"
            - "**/suite/**"
            - "**/coverage/**"
            - "**/diff/**"
            - "**/lint/**"
            - "**/internal/analysis/**"
            - "**/internal/expect/**"
            - "**/internal/shape/**"
            - "!$test"
          deny:
            - pkg: github.com/admitsim/admitsim/builtin
            - pkg: github.com/admitsim/admitsim/check
            - pkg: github.com/admitsim/admitsim/internal/deploy
    misspell:
      ignore-rules:
        - creater # upstream's spelling
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    presets:
      - std-error-handling
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
formatters:
  enable:
    - gofmt
