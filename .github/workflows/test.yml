name: test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  go:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with:
          go-version-file: go.mod
      - run: .ci/run
      - run: go test -race ./...
      - name: Cross-compile
        run: |
          GOOS=darwin go build ./...
          GOOS=windows go build ./...

  # Failures appear as annotations on the failing CHECK lines.
  suite:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with:
          go-version-file: go.mod
      - run: go run ./cmd/lithe test -s tests --num-shards=${{ strategy.job-total }} --run-shard=${{ matrix.shard }} --xunit-xml-output=results.xml --html=results.html
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: results-${{ matrix.shard }}
          path: results.*
