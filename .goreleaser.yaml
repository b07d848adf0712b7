# Static binaries for each system. To try it: goreleaser release --snapshot --clean
version: 2
project_name: lithe

builds:
  - main: ./cmd/lithe
    env: [CGO_ENABLED=0]
    flags: [-trimpath]
    ldflags: [-s -w] # The version comes from the tag, through Go's build information.
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files: [README*, LICENSE, NOTICE, CHANGELOG.md, docs/*.md]
