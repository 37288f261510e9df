name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    # The scripts install Debian's packages by name.
    container:
      image: rust:1.95-bookworm
      options: --shm-size 2g
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - run: .ci/run

  build:
    if: github.ref_type == 'tag'
    needs: test
    strategy:
      matrix:
        include:
          # A program that is built on an older Linux also runs on newer ones.
          - { runner: ubuntu-22.04, system: linux-x86_64, program: tautline }
          - { runner: windows-latest, system: windows-x86_64, program: tautline.exe }
          - { runner: macos-latest, system: macos-arm64, program: tautline }
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    steps:
      # The puzzles are built into the program, and must be the same bytes on every system.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal --no-self-update && rustup default 1.95
      - run: scripts/packages
      - run: cargo build --release --locked
      - name: Pack the program with its licences
        env:
          PROGRAM: ${{ matrix.program }}
          SYSTEM: ${{ matrix.system }}
        run: |
          mkdir tautline
          cp "target/release/$PROGRAM" README.md LICENSE assets/LICENSE-Inter.txt tautline
          tar -czf "tautline-$SYSTEM.tar.gz" tautline
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: tautline-*.tar.gz

  release:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" tautline-*.tar.gz --repo "$GITHUB_REPOSITORY" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}

  pages:
    if: github.ref == 'refs/heads/main'
    needs: test
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      contents: read
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal --no-self-update && rustup default 1.95
      - uses: actions/configure-pages@v5
        id: site
      - run: scripts/web build
        env:
          SITE_URL: ${{ steps.site.outputs.base_url }}
      - uses: actions/upload-pages-artifact@v3
        with:
          path: target/web
      - uses: actions/deploy-pages@v4
        id: deploy
