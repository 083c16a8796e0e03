# Optional: with no configuration, the layers come from the schema names.
dialect: databricks

layers:
  gold:
    tables: ['reports.*'] # People read these directly, so hold them to gold's rules.

rules:
  missing-column: error

# The rest joins the code to what lies outside it. To add what the warehouse recorded:
#   lineage-lens sync databricks --from exports
defaultCatalog: dwh_prod

edges:
  - from: { system: SAP, name: VBAP }
    to: bronze.sap_vbap
    columns:
      - { from: KWMENG, to: kwmeng }
      - { from: NETPR, to: netpr }
      - { from: KPEIN, to: kpein }
    note: The extractor appends every change
  - from: { system: SAP, name: TCURR }
    to: bronze.sap_tcurr
    columns:
      - { from: UKURS, to: ukurs }
    note: Replaced in full every night
  - from: reports.monthly_revenue
    to: { system: Power BI, name: Board revenue }
    columns:
      - { from: revenue_eur, to: Revenue }
    note: Imported every morning

# `check` holds this against the code, and against what was recorded.
expect:
  - column: gold.fct_order_line.amount_eur
    rule: Amounts are converted to euros at the day's rate
    sources: [silver.sales_order_line.quantity, silver.sales_order_line.unit_price, silver.fx_rate.rate]
