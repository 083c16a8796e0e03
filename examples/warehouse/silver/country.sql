CREATE OR REPLACE VIEW silver.country
COMMENT 'Country names in English'
AS
SELECT
  land1 AS country_code,
  landx AS country_name
FROM bronze.sap_t005t
WHERE mandt = '100' AND spras = 'E';
