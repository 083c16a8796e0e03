CREATE TABLE IF NOT EXISTS bronze.sap_makt (
  mandt STRING COMMENT 'Client',
  matnr STRING COMMENT 'Material number',
  spras STRING COMMENT 'Language key',
  maktx STRING COMMENT 'Material description',
  _extracted_at TIMESTAMP COMMENT 'When the extractor read the row'
)
COMMENT 'SAP MAKT: material descriptions. Replaced in full every night.';
