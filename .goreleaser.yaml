# goreleaser release --snapshot --clean
version: 2
project_name: rectsum

before:
  hooks: [.ci/extras]

builds:
  - main: ./cmd/rectsum
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X main.version={{ .Version }}"]

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files:
      - LICENSE
      - README*.md
      - docs/*
      - examples/*
      - { src: extras/completions/*, dst: completions }
      - { src: extras/licenses/*, dst: licenses }

changelog:
  disable: true
