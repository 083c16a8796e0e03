CREATE OR REPLACE TABLE gold.fct_order_line
COMMENT 'One row for each order line that was not rejected, in euros at the rate of the order date'
AS
WITH priced AS (
  SELECT
    header.order_id,
    item.line_number,
    header.order_date,
    header.customer_id,
    header.channel,
    header.currency,
    item.product_id,
    item.quantity,
    item.quantity * item.unit_price AS amount
  FROM silver.sales_order_line AS item
  JOIN silver.sales_order AS header ON header.order_id = item.order_id
  WHERE NOT item.is_rejected
)
SELECT
  priced.order_id,
  priced.line_number,
  priced.order_date,
  coalesce(customer.customer_key, -1) AS customer_key,
  product.product_key,
  priced.channel,
  priced.quantity,
  round(priced.amount * fx.rate, 2) AS amount_eur,
  priced.currency AS document_currency
FROM priced
JOIN silver.fx_rate AS fx
  ON fx.currency = priced.currency
  AND priced.order_date >= fx.valid_from
  AND (fx.valid_to IS NULL OR priced.order_date < fx.valid_to)
LEFT JOIN gold.dim_customer AS customer ON customer.customer_id = priced.customer_id
LEFT JOIN gold.dim_product AS product ON product.product_id = priced.product_id;
