/** What follows the generated list of options in each `--help`. */
export const HELP = {
  program: `
Examples:
  lineage-lens upstream gold.fct_order_line.amount_eur
  lineage-lens downstream silver.sales_order_line --root warehouse
  lineage-lens graph --format json > lineage.json
  lineage-lens impact --base origin/main
  lineage-lens check --help

Exit status: 0 fine, 1 findings that fail the check, 2 could not run.`,

  upstream: `
Examples:
  lineage-lens upstream gold.fct_order_line.amount_eur
  lineage-lens upstream fct_order_line --depth 1
  lineage-lens upstream 'gold.orders.\`Net Amount\`'`,

  downstream: `
Filters, joins and queries that write no table count too.

Examples:
  lineage-lens downstream silver.sales_order_line.unit_price
  lineage-lens downstream silver.fx_rate --format json`,

  graph: `
With a name, it lists only the tables upstream and downstream of it. It exits 0
even if parts of the code could not be analysed, and lists those as gaps.
--format html is the interactive graph, as one file that needs no network.
atlas is for a coding agent, openlineage for a catalog, mermaid and dot for a
drawing, csv for a spreadsheet, and sql and pgq for a database.

Examples:
  lineage-lens graph gold.dim_customer
  lineage-lens graph gold.fct_order_line.amount_eur --format html > lineage.html
  lineage-lens graph --format json > lineage.json`,

  literals: `
A warehouse's own lineage has no record of these values. Each is printed on one
line that starts with file:line:column. Acknowledged ones stay listed. A table is
gold by its name, schema or folder, or by "layers" in lineage-lens.yml.

Examples:
  lineage-lens literals
  lineage-lens literals --all | grep dim_customer`,

  check: `
Each finding is one line that starts with file:line:column. Set a rule's
severity under "rules" in lineage-lens.yml, or acknowledge one finding with a
comment on the line above it:
  -- lineage-lens: allow gold-literal the unknown member

Examples:
  lineage-lens check
  lineage-lens check --fail-on information    # gaps fail the check too`,

  impact: `
Effects, most serious first: breaks (the statement will fail), changes (it runs
with other columns), stale (it reads a table whose load breaks) and possible.
To accept a deliberate break, add a comment above the edited definition or the
consumer's line, in the same change:
  -- lineage-lens: allow schema-break the report is retired

Examples:
  lineage-lens impact --staged
  lineage-lens impact --base origin/main --format markdown
  lineage-lens impact --drop silver.sales_order_line.unit_price`,

  'dead-ends': `
Lists the tables and columns for which no consumer appears in these files, and
the gold tables for which no source appears. Whatever runs from elsewhere, such
as a dashboard, is seen only if it has been synced or declared.

Example:
  lineage-lens dead-ends | grep silver`,

  sync: `
What is read is stored under .lineage-lens/, and every other command then uses
it offline. Hosts and secrets come from your own environment and profiles.

Examples:
  lineage-lens sync databricks --profile prod
  lineage-lens sync databricks --from exports/
  lineage-lens sync openlineage --from events.jsonl`,

  sources: `
Gives each source's last sync, window, edge count and datastores.

Example:
  lineage-lens sources --format json`,

  drift: `
Compares the code with what a warehouse recorded, as of the last sync. An edge
that was not recorded may still run: the record covers only its window.

Example:
  lineage-lens drift --format json`,

  forget: `
A sync never removes a collected edge. This does, with the edges between the
two tables' columns. It comes back if a later sync sees it again.

Example:
  lineage-lens forget silver.old_rates gold.fct_order_line`,

  publish: `
Declares the edges of lineage-lens.yml that have an outside system at one end.
It can be run again: what is there already is left as it is.

Examples:
  lineage-lens publish databricks
  lineage-lens publish databricks --profile prod --apply`,

  evidence: `
It works offline, from the code and the last sync. Only with --since may it ask
Databricks' lineage API. Its limits are in its body.

Examples:
  lineage-lens evidence gold.fct_order_line.amount_eur > exhibit.md
  lineage-lens evidence fct_order_line --format html --since 2025-01-01 > exhibit.html`,

  trace: `
Questions:
  origin        which source rows make up these rows?
  blast-radius  which report rows do these rows feed?
  audit-trail   the whole chain, with the rows and links at every layer
  orphans       which rows never reach the next layer?

It follows a CREATE PROPERTY GRAPH in the SQL files, and only reads. PGHOST,
PGPORT, PGDATABASE, PGUSER and PGPASSWORD say where. --format sql prints the
queries and runs nothing; --format pgq prints them with GRAPH_TABLE.

Examples:
  lineage-lens trace origin monthly_report month=2026-01 product=kettle
  lineage-lens trace blast-radius clickstream event_id=102 event_id=103
  lineage-lens trace orphans clickstream --format csv > orphans.csv`,

  'install-hook': `
A hook that is already there keeps running, after the check. Run this again to
change the options, or after moving Lineage Lens.

Examples:
  lineage-lens install-hook
  lineage-lens install-hook --root warehouse --fail-on changes`,

  lsp: `
The editor says which folders to analyse; --root serves if it names none. Each
folder's lineage-lens.yml applies.

Example:
  lineage-lens lsp --stdio`,
} as const;
