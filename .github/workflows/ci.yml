name: CI

on:
  push:
    branches: [main]
  pull_request:
  schedule:
    - cron: "17 3 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  linux:
    name: Every check, on the real DSH
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - name: Allow the user namespaces that DSH's sandbox and the offline tests need
        run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: .ci/run

  newest-dsh:
    name: The suite on the newest DSH
    if: github.event_name == 'schedule' || github.event_name == 'workflow_dispatch'
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - name: Allow the user namespaces that DSH's sandbox and the offline tests need
        run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - name: Find the newest DSH, counting prereleases
        run: |
          version=$(python3 -m pip index versions --pre deepseek-harness-sdk | sed -n '1s/.*(\(.*\))/\1/p')
          echo "DSH_DIET_TEST_VERSION=${version:?pip named no version}" | tee -a "$GITHUB_ENV"
      - run: .ci/run

  cores:
    name: Cores and rules on ${{ matrix.os }}
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04-arm, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - run: node scripts/build.js --check
      - name: Build the native core that is not committed, to compare WebAssembly with
        if: runner.os == 'macOS'
        run: npm run build
      - run: node --test __test__/core.test.js
      - run: cargo test --locked
