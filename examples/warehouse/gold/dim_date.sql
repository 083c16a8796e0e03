CREATE OR REFRESH MATERIALIZED VIEW gold.dim_date
COMMENT 'Every day from the first order to the last. The fiscal year starts in April'
AS
WITH bounds AS (
  SELECT min(order_date) AS first_day, max(order_date) AS last_day
  FROM silver.sales_order
),
calendar AS (
  SELECT explode(sequence(first_day, last_day)) AS calendar_date
  FROM bounds
)
SELECT
  calendar_date,
  trunc(calendar_date, 'MONTH') AS month_start,
  year(add_months(calendar_date, -3)) AS fiscal_year,
  quarter(add_months(calendar_date, -3)) AS fiscal_quarter
FROM calendar;
