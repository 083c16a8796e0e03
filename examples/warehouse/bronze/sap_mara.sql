CREATE TABLE IF NOT EXISTS bronze.sap_mara (
  mandt STRING COMMENT 'Client',
  matnr STRING COMMENT 'Material number',
  mtart STRING COMMENT 'Material type',
  matkl STRING COMMENT 'Material group',
  meins STRING COMMENT 'Base unit of measure',
  ntgew DECIMAL(13, 3) COMMENT 'Net weight',
  gewei STRING COMMENT 'Weight unit',
  _extracted_at TIMESTAMP COMMENT 'When the extractor read the row'
)
COMMENT 'SAP MARA: general material data. Replaced in full every night.';
