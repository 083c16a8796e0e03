CREATE OR REPLACE TABLE gold.dim_product
COMMENT 'One row for each product'
AS
SELECT
  xxhash64(product_id) AS product_key,
  product_id,
  coalesce(product_name, product_id) AS product_name,
  coalesce(product_group, 'Ungrouped') AS product_group,
  net_weight_kg,
  -- lineage-lens: allow gold-literal SAP is the only source of products
  'SAP ECC' AS source_system
FROM silver.product;
