- id: platspec-render
  name: platspec render --check
  description: Fails when a spec or table differs from what its snapshot gives.
  entry: platspec render --check
  language: rust
  pass_filenames: false
  files: (PLATFORM_[A-Z_]+\.md|platspec\.toml|snapshot\.json|\.tera)$

- id: platspec-verify
  name: platspec verify
  description: Fails when a line contradicts the snapshot. Each spec's frontmatter names its platform.
  entry: platspec verify
  language: rust
  require_serial: true
  files: PLATFORM_SPEC\.md$

- id: platspec-check
  name: platspec check
  description: Fails when a shipped hook, subagent, skill, command or MCP setting is wrong by the snapshot.
  entry: platspec check
  language: rust
  pass_filenames: false
  # Which files an agent reads is for its snapshot to say.
  always_run: true
