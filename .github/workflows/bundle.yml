name: Bundle

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: bundle-${{ github.ref }}
  cancel-in-progress: true

jobs:
  bundle:
    strategy:
      fail-fast: false
      matrix:
        include:
          # A Linux bundle needs a glibc as new as its builder's. This container has 2.35; the runner's
          # own would shut out Ubuntu 22.04, Mint 21 and Debian 12.
          - os: ubuntu-latest
            container: ubuntu:22.04
          - os: windows-latest
          - os: macos-latest
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    timeout-minutes: 40
    steps:
      - name: Install a virtual screen, and what Python and PyInstaller need
        if: runner.os == 'Linux'
        env:
          DEBIAN_FRONTEND: noninteractive
        run: >-
          apt-get update && apt-get install -y --no-install-recommends
          binutils ca-certificates git libexpat1 libreadline8 libsqlite3-0 libxext6 xvfb
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Build and smoke-test
        run: python tools/bundle.py --smoke
      - uses: actions/upload-artifact@v6
        with:
          name: Quadrille-${{ runner.os }}
          path: dist/Quadrille-*
          if-no-files-found: error
          compression-level: 0
