name: Test and release

on:
  push:
    branches: [main]
  pull_request:
  # Publishes the present version: the first one, or one whose release failed.
  workflow_dispatch:

permissions:
  contents: read

# Only a pull request's run gives way to a later one, so that no release is dropped.
concurrency:
  group: ${{ github.event.pull_request.number || github.run_id }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

jobs:
  test-linux:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    container:
      image: node:22-bookworm
      # The tests of the sandbox and of nearby devices make namespaces.
      options: --privileged --init
    steps:
      - uses: actions/checkout@v5
        with: { persist-credentials: false }
      # The folder belongs to the runner's user, so git would refuse root, and the test of installing lists its files with git.
      - run: chown -R root .
      - run: npm run check
      - run: npm test

  test-others:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-15, windows-2025]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with: { persist-credentials: false }
      - uses: actions/setup-node@v5
        with: { node-version: 22, package-manager-cache: false }
      - run: npm test

  version:
    if: github.ref == 'refs/heads/main'
    runs-on: ubuntu-24.04
    outputs:
      tag: ${{ steps.read.outputs.tag }}
    steps:
      - uses: actions/checkout@v5
        with: { persist-credentials: false, fetch-depth: 0 }
      - id: read
        env:
          BEFORE: ${{ github.event.before }}
        run: |
          version="$(jq -r .version package.json)"
          if [[ $GITHUB_EVENT_NAME == push ]]; then
            # A first push has no earlier version, and so changes none.
            earlier="$(git show "$BEFORE:package.json" | jq -r .version)" || exit 0
            [[ $version != "$earlier" ]] || exit 0
          fi
          tag="v$version"
          if ! git show-ref --quiet --verify "refs/tags/$tag"; then echo "tag=$tag" >> "$GITHUB_OUTPUT"; fi

  executables:
    needs: version
    if: needs.version.outputs.tag
    # Only a Mac can sign the executable for Intel Macs.
    runs-on: macos-15
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with: { persist-credentials: false }
      - uses: actions/setup-node@v5
        with: { node-version: 22, package-manager-cache: false }
      - run: npm run release
      - uses: actions/upload-artifact@v4
        with: { name: executables, path: dist/release, if-no-files-found: error, retention-days: 7 }

  try-executables:
    needs: executables
    strategy:
      matrix:
        include:
          - { os: ubuntu-24.04, file: protean-linux-x64 }
          - { os: ubuntu-24.04-arm, file: protean-linux-arm64 }
          - { os: macos-15-intel, file: protean-macos-x64 }
          - { os: macos-15, file: protean-macos-arm64 }
          - { os: windows-2025, file: protean-windows-x64.exe }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
        with: { persist-credentials: false }
      - uses: actions/setup-node@v5
        with: { node-version: 22, package-manager-cache: false }
      - uses: actions/download-artifact@v5
        with: { name: executables, path: released }
      - env:
          FILE: released/${{ matrix.file }}
        run: |
          chmod +x "$FILE"
          PROTEAN_TEST_COMMAND="$(node -p 'JSON.stringify([path.resolve(process.env.FILE)])')"
          export PROTEAN_TEST_COMMAND
          npm test -- ./e2e/systems.test.ts

  installers:
    needs: version
    if: needs.version.outputs.tag
    strategy:
      matrix:
        # The oldest Ubuntu, since a .deb needs the C library that it was built with.
        os: [ubuntu-22.04, macos-15, macos-15-intel, windows-2025]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with: { persist-credentials: false }
      - uses: actions/setup-node@v5
        with: { node-version: 22, package-manager-cache: false }
      - if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y libwebkit2gtk-4.1-dev libayatana-appindicator3-dev
      - run: npm run build:desktop
      - uses: actions/upload-artifact@v4
        with: { name: "installer-${{ matrix.os }}", path: dist/desktop, if-no-files-found: error, retention-days: 7 }

  android:
    needs: version
    if: needs.version.outputs.tag
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    environment: release
    steps:
      - uses: actions/checkout@v5
        with: { persist-credentials: false }
      - uses: actions/setup-node@v5
        with: { node-version: 22, package-manager-cache: false }
      - run: npm ci --ignore-scripts
      - env:
          KEYSTORE: ${{ secrets.ANDROID_KEYSTORE_BASE64 }}
          ANDROID_KEYSTORE: ${{ runner.temp }}/release.keystore
          ANDROID_KEYSTORE_PASSWORD: ${{ secrets.ANDROID_KEYSTORE_PASSWORD }}
        run: |
          # An APK under a throwaway key could never be updated.
          : "${KEYSTORE:?Set the secret ANDROID_KEYSTORE_BASE64. See docs/releasing.md.}"
          base64 --decode <<< "$KEYSTORE" > "$ANDROID_KEYSTORE"
          npm run build:android
      - uses: actions/upload-artifact@v4
        with: { name: android, path: dist/android/*.apk, if-no-files-found: error, retention-days: 7 }

  # The only job that may write. It runs none of the project's code.
  publish:
    needs: [version, test-linux, test-others, try-executables, installers, android]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with: { path: files, merge-multiple: true }
      - working-directory: files
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
          TAG: ${{ needs.version.outputs.tag }}
        run: |
          sha256sum --check SHA256SUMS
          rm SHA256SUMS
          sha256sum -- * > ../SHA256SUMS
          if [[ $TAG == *-* ]]; then early=true; else early=false; fi
          gh release create "$TAG" ./* ../SHA256SUMS --target "$GITHUB_SHA" --title "Protean $TAG" --generate-notes --prerelease="$early"
