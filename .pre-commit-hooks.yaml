- id: lineage-lens
  name: Lineage Lens
  description: Refuses a commit that breaks a consumer of a table or column.
  entry: lineage-lens impact --staged
  language: node
  language_version: system
  stages: [pre-commit]
  minimum_pre_commit_version: 3.2.0
  pass_filenames: false
  # pre-commit leaves deleted files out when it matches names, and deleting a file drops its tables.
  always_run: true
