/** What follows the generated list of options in each `--help`. */
export const HELP = {
  program: `
Examples:
  lineage-lens upstream gold.fct_order_line.amount_eur
  lineage-lens downstream silver.sales_order_line --root warehouse
  lineage-lens graph --format json > lineage.json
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

Examples:
  lineage-lens graph gold.dim_customer
  lineage-lens graph --format json > lineage.json`,

  literals: `
A warehouse's own lineage has no record of these values. Each is printed on one
line that starts with file:line:column. Acknowledged ones stay listed.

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

  lsp: `
The editor says which folders to analyse. Each folder's lineage-lens.yml applies.

Example:
  lineage-lens lsp --stdio`,
} as const;
