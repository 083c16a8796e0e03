CREATE OR REPLACE TABLE gold.dim_customer
COMMENT 'One row for each customer'
AS
SELECT
  xxhash64(customer.customer_id) AS customer_key,
  customer.customer_id,
  customer.customer_name,
  customer.city,
  country.country_name AS country
FROM silver.customer AS customer
LEFT JOIN silver.country AS country ON country.country_code = customer.country_code
WHERE NOT customer.is_deleted;

-- Orders whose customer is missing point at this row.
INSERT INTO gold.dim_customer (customer_key, customer_id, customer_name, city, country)
SELECT -1, 'N/A', 'Unknown', 'N/A', 'N/A'
WHERE NOT EXISTS (SELECT 1 FROM gold.dim_customer WHERE customer_key = -1);
