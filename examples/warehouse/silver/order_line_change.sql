CREATE OR REFRESH STREAMING TABLE silver.order_line_change (
  CONSTRAINT has_order EXPECT (order_id IS NOT NULL) ON VIOLATION DROP ROW
)
COMMENT 'Every version of every order line, in the order of arrival'
AS
SELECT
  vbeln AS order_id,
  CAST(posnr AS INT) AS line_number,
  kwmeng AS quantity,
  nullif(abgru, '') AS rejection_reason,
  _extracted_at AS changed_at
FROM STREAM(bronze.sap_vbap)
WHERE mandt = '100';
