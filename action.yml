name: platspec
description: Scan the docs that are due, and propose what changed as a pull request or an issue.
branding:
  icon: book-open
  color: blue

inputs:
  token:
    description: A token that may write contents, pull requests and issues.
    default: ${{ github.token }}
  root:
    description: The project's folder in the checkout.
    default: .
  all:
    description: Scan every platform, due or not (true or false).
    default: "false"
  allow-shrink:
    description: Accept that pages or most facts are really gone (true or false).
    default: "false"
  keep-unread:
    description: Keep facts whose place can no longer be read, as unconfirmed (true or false).
    default: "false"

outputs:
  outcome:
    description: The gravest outcome (incomplete, error, drift, contradicted, clean or skipped).
    value: ${{ steps.propose.outputs.outcome }}
  commit:
    description: The commit of dates that was pushed, if any.
    value: ${{ steps.propose.outputs.commit }}
  pull-request:
    description: The URL of the open pull request, if any.
    value: ${{ steps.propose.outputs.pull-request }}
  issue:
    description: The URL of the open issue, if any.
    value: ${{ steps.propose.outputs.issue }}

runs:
  using: composite
  steps:
    - name: Install platspec
      shell: bash
      run: command -v platspec || cargo install --locked --path "$GITHUB_ACTION_PATH"
    - name: Scan and propose
      id: propose
      shell: bash
      run: platspec propose --root "$ROOT"
      env:
        GITHUB_TOKEN: ${{ inputs.token }}
        PLATSPEC_ALL: ${{ inputs.all }}
        PLATSPEC_ALLOW_SHRINK: ${{ inputs.allow-shrink }}
        PLATSPEC_KEEP_UNREAD: ${{ inputs.keep-unread }}
        ROOT: ${{ inputs.root }}
