name: tentti

on:
  push:
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  tentti:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
