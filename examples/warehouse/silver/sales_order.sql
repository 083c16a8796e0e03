CREATE OR REFRESH MATERIALIZED VIEW silver.sales_order (
  CONSTRAINT has_order_date EXPECT (order_date IS NOT NULL) ON VIOLATION DROP ROW
)
COMMENT 'The latest state of each standard or rush order'
AS
SELECT
  vbeln AS order_id,
  to_date(audat, 'yyyyMMdd') AS order_date,
  kunnr AS customer_id,
  vkorg AS sales_org,
  CASE vtweg WHEN '10' THEN 'Direct' WHEN '20' THEN 'Wholesale' ELSE 'Other' END AS channel,
  waerk AS currency
FROM bronze.sap_vbak
WHERE mandt = '100' AND auart IN ('TA', 'SO')
QUALIFY row_number() OVER (PARTITION BY vbeln ORDER BY _extracted_at DESC) = 1;
