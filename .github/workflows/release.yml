# Builds the player and the add-on for each system. A tag such as v0.2.0 also drafts a release of them.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest Ubuntu, since a player needs at least the glibc that it was built with.
          - { runner: ubuntu-22.04, platform: linux-x64, suffix: "" }
          - { runner: windows-2022, platform: windows-x64, suffix: .exe }
          - { runner: macos-15, platform: macos-arm64, suffix: "" }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 90
    defaults:
      run:
        shell: bash
    env:
      SUFFIX: ${{ matrix.suffix }}
      PLATFORM: ${{ matrix.platform }}
      # So that a game starts without Visual C++'s libraries installed.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v4
      - name: Install Rust
        run: |
          version=$(sed -n 's/^rust-version = "\(.*\)".*/\1/p' Cargo.toml)
          rustup toolchain install "$version" --profile minimal
          rustup default "$version"
      - name: Build the player and the add-on
        run: cargo xtask addon
      - name: Pack a game, and run it and its tests
        run: |
          "target/release/moonlet$SUFFIX" pack examples/platformer -o "target/packed/platformer$SUFFIX"
          "target/packed/platformer$SUFFIX" --headless --frames 60
          "target/packed/platformer$SUFFIX" test
      # Archives keep the permission to run, which an uploaded file loses.
      - name: Gather the files
        run: |
          mkdir dist
          cp target/moonlet-*.zip dist/
          tar -czf "dist/moonlet-$PLATFORM.tar.gz" -C target/release "moonlet$SUFFIX"
          tar -czf "dist/platformer-$PLATFORM.tar.gz" -C target/packed "platformer$SUFFIX"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.platform }}
          path: dist/
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" dist/* --draft --verify-tag --generate-notes
