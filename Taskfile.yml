version: "3"

vars:
  PACKAGES: ./... ./testdata/support/... # ./... passes over testdata

tasks:
  build:
    desc: Build gander and gander-hook into bin/
    env: { CGO_ENABLED: "0" }
    cmd: go build -o bin/ ./...

  demo:
    desc: Show recall on a sample history
    deps: [build]
    cmd: bin/gander demo

  test:
    desc: Run every test, and end with those that were skipped and why
    cmd: go run gotest.tools/gotestsum@v1.13.0 -- -count=1 -p 1 -timeout 40m {{.CLI_ARGS}} ./...

  agents:
    desc: Test against all four other agents, and not only Claude Code and Codex
    env: { GANDER_TEST_ALL_AGENTS: "1" }
    cmd: go test -count=1 -v -run AnotherAgentsFix ./service/e2e

  wine:
    desc: Run the Windows build of the short tests under Wine, from install to uninstall (Debian, as root)
    cmd: bash .ci/wine go test -short -count=1 -p 1 -timeout 10m {{.CLI_ARGS | default "./..."}}

  lint:
    desc: Run golangci-lint, and go vet for all three systems
    cmds:
      - golangci-lint run {{.PACKAGES}}
      - for: [linux, darwin, windows]
        cmd: GOOS={{.ITEM}} go vet {{.PACKAGES}}

  api:
    desc: Check with apidiff that every released Go name still holds
    cmd: bash .ci/apidiff

  cross:
    desc: Build for every released platform
    env: { CGO_ENABLED: "0" }
    cmds:
      - for:
          matrix: { OS: [linux, darwin, windows], ARCH: [amd64, arm64] }
        cmd: GOOS={{.ITEM.OS}} GOARCH={{.ITEM.ARCH}} go build -o bin/{{.ITEM.OS}}-{{.ITEM.ARCH}}/ ./...

  eval:
    desc: Measure recall on the labelled sets
    cmd: go test -count=1 -v ./service/eval

  fit:
    desc: Fit the gate and the wording of corrections again, and report on data that each did not see
    cmds:
      - go test -run '^$' -bench FitTheGate -benchtime 1x ./recall/internal/search
      - go test -run '^$' -bench FitTheWording -benchtime 1x -timeout 30m ./recall/internal/wording

  bench:
    desc: Measure speed and size against their baselines
    cmd: go test -run '^$' -bench Targets -benchtime 1x -timeout 60m ./service/bench

  fuzz:
    desc: Run each fuzz target for TIME (3m)
    vars: { TIME: '{{.TIME | default "3m"}}' }
    cmds:
      - for:
          - ./recall/internal/goose -fuzz FuzzLegacyFile
          - ./recall/internal/goose -fuzz FuzzRow
          - ./recall/internal/agents -fuzz FuzzClaudeCode
          - ./recall/internal/agents -fuzz FuzzCodex
          - ./recall/internal/agents -fuzz FuzzGeminiCLI
          - ./recall/internal/agents -fuzz FuzzOpencode
          - ./recall/internal/wording -fuzz FuzzAnyText
          - ./recall/history/jsonscan -fuzz FuzzScanner
          - ./daemon/delivery -fuzz FuzzBlock
          - ./install/yamledit -fuzz FuzzSplice
          - ./hookshim -fuzz FuzzProtocol
        cmd: go test {{.ITEM}} -run '^$' -fuzztime {{.TIME}} -fuzzminimizetime 20x

  package:
    desc: Build the release archives and the .deb into dist/
    cmd: goreleaser release --snapshot --clean
