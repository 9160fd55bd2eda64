name: release
on:
  push:
    tags: ["v*"]
permissions:
  contents: write
jobs:
  release:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with: {fetch-depth: 0}
      - uses: actions/setup-go@v5
        with: {go-version: "1.26", cache: false}
      - run: go test ./...
      - uses: goreleaser/goreleaser-action@v6
        with:
          version: "~> v2"
          # Each target compiles Kubernetes, so they take turns and get time.
          args: release --clean --parallelism 1 --timeout 3h
        env:
          GITHUB_TOKEN: ${{ secrets.GITHUB_TOKEN }}
