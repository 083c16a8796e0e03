CREATE TABLE IF NOT EXISTS bronze.sap_t005t (
  mandt STRING COMMENT 'Client',
  spras STRING COMMENT 'Language key',
  land1 STRING COMMENT 'Country key',
  landx STRING COMMENT 'Country name',
  _extracted_at TIMESTAMP COMMENT 'When the extractor read the row'
)
COMMENT 'SAP T005T: country names. Replaced in full every night.';
