version: 2
project_name: gander

builds:
  - &build
    id: gander
    main: ./service/gander
    binary: gander
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X gander/hookshim.Version={{.Version}}"]
  - <<: *build
    id: gander-hook
    main: ./hookshim/gander-hook
    binary: gander-hook

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files: [README.md, docs/*]

nfpms:
  - formats: [deb]
    maintainer: The gander maintainers
    description: A memory for the goose coding agent. Each user runs `gander install` once.
    bindir: /usr/bin

changelog:
  disable: true
