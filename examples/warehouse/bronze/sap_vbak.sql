CREATE TABLE IF NOT EXISTS bronze.sap_vbak (
  mandt STRING COMMENT 'Client',
  vbeln STRING COMMENT 'Sales document',
  audat STRING COMMENT 'Document date, as yyyyMMdd',
  auart STRING COMMENT 'Sales document type',
  vkorg STRING COMMENT 'Sales organisation',
  vtweg STRING COMMENT 'Distribution channel',
  kunnr STRING COMMENT 'Sold-to party',
  waerk STRING COMMENT 'Document currency',
  _extracted_at TIMESTAMP COMMENT 'When the extractor read the row'
)
COMMENT 'SAP VBAK: sales document headers. The extractor appends a row for every change.';
