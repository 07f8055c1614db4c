name: test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-latest, flags: "" }
          - { os: macos-latest, flags: -short }
          - { os: windows-latest, flags: -short }
    runs-on: ${{ matrix.os }}
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # some tests build the last release
      - uses: actions/setup-go@v5
        with:
          go-version-file: go.mod
      - run: go vet ./...
      # The public test data is not in the repository. With CI=true its absence
      # would fail the tests that read it; here they skip.
      - run: CI=false go run gotest.tools/gotestsum@v1.13.0 -- -count=1 -p 1 -timeout 40m ${{ matrix.flags }} ./...
        shell: bash # which also puts an sh on PATH for the hooks
        env:
          GANDER_TEST_SPARE_PROFILE: "1" # a runner's registry is thrown away
