version: 2
project_name: admitsim
before:
  hooks:
    - bash .ci/licences .release/THIRD-PARTY-LICENCES.txt
builds:
  - main: ./cmd/admitsim
    env: [CGO_ENABLED=0]
    targets: [linux_amd64, linux_arm64, darwin_amd64, darwin_arm64, windows_amd64]
    flags: [-trimpath]
    gcflags: [all=-dwarf=false] # the linker would drop it anyway
    ldflags: ["-s -w -X main.version=v{{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"
archives:
  - formats: [tar.gz]
    format_overrides:
      - {goos: windows, formats: [zip]}
    files:
      - LICENSE
      - README.md
      - {src: .release/THIRD-PARTY-LICENCES.txt, strip_parent: true}
checksum:
  name_template: checksums.txt
release:
  draft: true
