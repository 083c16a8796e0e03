# Optional: with no configuration, the layers come from the schema names.
dialect: databricks

layers:
  gold:
    tables: ['reports.*'] # People read these directly, so hold them to gold's rules.

rules:
  missing-column: error
