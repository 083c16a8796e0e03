CREATE OR REPLACE VIEW reports.top_customers
COMMENT 'The fifty largest customers of the last twelve months'
AS
WITH totals AS (
  SELECT customer_key, sum(amount_eur) AS revenue_eur
  FROM gold.fct_order_line
  WHERE order_date >= add_months(current_date(), -12)
  GROUP BY customer_key
)
SELECT
  rank() OVER (ORDER BY totals.revenue_eur DESC) AS revenue_rank,
  customer.customer_name,
  customer.country,
  totals.revenue_eur
FROM totals
JOIN gold.dim_customer AS customer USING (customer_key)
QUALIFY revenue_rank <= 50;
