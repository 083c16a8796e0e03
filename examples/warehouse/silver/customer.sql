CREATE TABLE IF NOT EXISTS silver.customer (
  customer_id STRING NOT NULL COMMENT 'SAP customer number',
  customer_name STRING,
  city STRING,
  country_code STRING COMMENT 'ISO 3166 two-letter code',
  industry_code STRING,
  is_deleted BOOLEAN COMMENT 'Flagged for deletion in SAP',
  changed_at TIMESTAMP
)
COMMENT 'The latest state of each customer';

CREATE OR REPLACE TEMPORARY VIEW customer_changes AS
SELECT
  kunnr AS customer_id,
  trim(name1) AS customer_name,
  initcap(ort01) AS city,
  land1 AS country_code,
  nullif(brsch, '') AS industry_code,
  loevm = 'X' AS is_deleted,
  _extracted_at AS changed_at
FROM bronze.sap_kna1
WHERE mandt = '100'
QUALIFY row_number() OVER (PARTITION BY kunnr ORDER BY _extracted_at DESC) = 1;

MERGE INTO silver.customer AS known
USING customer_changes AS changed
ON known.customer_id = changed.customer_id
WHEN MATCHED AND changed.changed_at > known.changed_at THEN UPDATE SET *
WHEN NOT MATCHED THEN INSERT *;
