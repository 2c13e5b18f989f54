# Scans the docs that are due each day, and proposes what changed. In the repository's settings:
# 1. set the Actions variable PLATSPEC_GIT to the git URL of platspec's source;
# 2. under Actions > General, allow GitHub Actions to create pull requests.
name: platspec

on:
  schedule:
    - cron: "23 5 * * *"
  workflow_dispatch:
    inputs:
      allow-shrink:
        description: Accept that pages or most facts are really gone
        type: boolean
      keep-unread:
        description: Keep facts whose place can no longer be read, as unconfirmed
        type: boolean

permissions: {}

concurrency:
  group: platspec

jobs:
  scan:
    name: Scan the docs that are due
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      contents: write # the commit of dates, and the pull request's branch
      pull-requests: write # drift
      issues: write # false lines
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - name: Install platspec
        run: command -v platspec || cargo install --locked --git "${PLATSPEC_GIT:?set this Actions variable to the git URL of platspec}" platspec
        env:
          PLATSPEC_GIT: ${{ vars.PLATSPEC_GIT }}
      - name: Scan and propose
        run: platspec propose
        env:
          GITHUB_TOKEN: ${{ github.token }}
          PLATSPEC_ALLOW_SHRINK: ${{ inputs.allow-shrink || false }}
          PLATSPEC_KEEP_UNREAD: ${{ inputs.keep-unread || false }}
