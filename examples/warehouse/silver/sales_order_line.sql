CREATE OR REPLACE TABLE silver.sales_order_line AS
WITH latest AS (
  SELECT *
  FROM bronze.sap_vbap
  WHERE mandt = '100'
  QUALIFY row_number() OVER (PARTITION BY vbeln, posnr ORDER BY _extracted_at DESC) = 1
)
SELECT
  vbeln AS order_id,
  CAST(posnr AS INT) AS line_number,
  matnr AS product_id,
  werks AS plant,
  kwmeng AS quantity,
  CAST(netpr / nullif(kpein, 0) AS DECIMAL(18, 4)) AS unit_price,
  coalesce(abgru, '') <> '' AS is_rejected
FROM latest;
