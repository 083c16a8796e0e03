CREATE OR REFRESH MATERIALIZED VIEW gold.fct_order_change
COMMENT 'One row for each order line that changed after it was entered'
AS
SELECT
  order_id,
  line_number,
  max_by(quantity, changed_at) - min_by(quantity, changed_at) AS quantity_change,
  max_by(rejection_reason, changed_at) AS rejection_reason,
  max(changed_at) AS last_changed_at
FROM silver.order_line_change
GROUP BY order_id, line_number
HAVING count(*) > 1;
