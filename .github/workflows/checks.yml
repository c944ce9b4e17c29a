name: checks

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # go install reads the module from this clone's history
      - uses: actions/setup-go@v6
        with:
          go-version: 1.26.x
          check-latest: true
      # With these on the PATH, .ci/run needs micromamba no further.
      - uses: mamba-org/setup-micromamba@v2
        with:
          environment-name: checks
          create-args: -c conda-forge python=3.12 ruff mypy numpy kotlin
      - run: .ci/run
        shell: bash -el {0}

  tests:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with:
          go-version: 1.26.x
          check-latest: true
      - run: go test -timeout 30m ./...
