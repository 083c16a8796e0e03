CREATE TABLE IF NOT EXISTS bronze.sap_kna1 (
  mandt STRING COMMENT 'Client',
  kunnr STRING COMMENT 'Customer number',
  name1 STRING COMMENT 'Name',
  ort01 STRING COMMENT 'City',
  land1 STRING COMMENT 'Country key',
  brsch STRING COMMENT 'Industry key',
  loevm STRING COMMENT 'Central deletion flag: X or blank',
  _extracted_at TIMESTAMP COMMENT 'When the extractor read the row'
)
COMMENT 'SAP KNA1: customer master. The extractor appends a row for every change.';
