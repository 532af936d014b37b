# The linters and every test, with the comparisons against pyAgrum and pgmpy.
name: Tests

on: [push, pull_request]

permissions:
  contents: read

jobs:
  tests:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
          cache: pip
      - name: Get a virtual display, for the stress tests
        run: sudo apt-get update && sudo apt-get install -y xvfb xdotool
      - run: .ci/run
