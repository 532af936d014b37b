# Builds and smoke-tests the installers. A tag such as v1.0.0 also drafts a release that holds them.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        # The oldest Linux that Qt runs on, since a build needs a C library as new as its builder's.
        system: [ubuntu-22.04, windows-2022, macos-15]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - name: Get NSIS
        if: runner.os == 'Windows'
        run: choco install nsis --yes --no-progress
      - run: python installer/build

      - name: Check the .deb and the archive
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y debootstrap debian-archive-keyring xvfb xdotool imagemagick
          sudo installer/check/linux

      - name: Install, use and uninstall on Windows
        if: runner.os == 'Windows'
        shell: pwsh
        run: |
          $folder = "$env:LOCALAPPDATA\Programs\BN Studio"
          Start-Process (Get-Item dist\*-setup.exe).FullName /S -Wait
          python installer\check\smoke.py "$folder\_internal\bnstudio\resources\examples" "$folder\bnstudio.exe"
          if ($LASTEXITCODE) { exit 1 }
          Start-Sleep 2
          Start-Process "$folder\Uninstall BN Studio.exe" /S -Wait
          if (Test-Path $folder) { throw "The uninstaller left $folder" }

      - name: Use the application on macOS
        if: runner.os == 'macOS'
        run: |
          hdiutil attach dist/*.dmg
          application="/Volumes/BN Studio/BN Studio.app"
          examples="$application/Contents/Resources/bnstudio/resources/examples"
          python installer/check/smoke.py "$examples" "$application/Contents/MacOS/bnstudio"
          # As a double click does. The file then stands among the recent ones.
          open -a "$application" "$examples/asia.bnjson"
          sleep 20
          defaults read com.bnstudio.bnstudio recent | grep asia.bnjson

      - uses: actions/upload-artifact@v4
        with:
          name: ${{ runner.os }}
          path: |
            dist/*.deb
            dist/*.tar.xz
            dist/*.exe
            dist/*.dmg
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: |
          sha256sum bnstudio* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --generate-notes bnstudio* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
