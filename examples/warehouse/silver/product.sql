CREATE OR REPLACE TABLE silver.product
COMMENT 'Finished and traded goods, with their English names'
AS
SELECT
  material.matnr AS product_id,
  description.maktx AS product_name,
  material.matkl AS product_group,
  material.meins AS base_unit,
  CASE material.gewei WHEN 'G' THEN material.ntgew / 1000 ELSE material.ntgew END AS net_weight_kg
FROM bronze.sap_mara AS material
LEFT JOIN bronze.sap_makt AS description
  ON description.mandt = material.mandt AND description.matnr = material.matnr AND description.spras = 'E'
WHERE material.mandt = '100' AND material.mtart IN ('FERT', 'HAWA');
