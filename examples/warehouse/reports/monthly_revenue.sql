CREATE OR REPLACE VIEW reports.monthly_revenue
COMMENT 'Order intake by month, country and product group'
AS
SELECT
  calendar.fiscal_year,
  calendar.month_start,
  customer.country,
  product.product_group,
  sum(sale.amount_eur) AS revenue_eur,
  count(DISTINCT sale.order_id) AS orders
FROM gold.fct_order_line AS sale
JOIN gold.dim_date AS calendar ON calendar.calendar_date = sale.order_date
JOIN gold.dim_customer AS customer ON customer.customer_key = sale.customer_key
LEFT JOIN gold.dim_product AS product ON product.product_key = sale.product_key
GROUP BY ALL;
