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
      - uses: ./ # zizmor: ignore[self-repository] actionlint refuses the newer syntax
        with:
          allow-shrink: ${{ inputs.allow-shrink || false }}
          keep-unread: ${{ inputs.keep-unread || false }}
