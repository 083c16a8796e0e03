CREATE TABLE IF NOT EXISTS bronze.sap_tcurr (
  mandt STRING COMMENT 'Client',
  kurst STRING COMMENT 'Exchange rate type',
  fcurr STRING COMMENT 'From currency',
  tcurr STRING COMMENT 'To currency',
  gdatu STRING COMMENT 'Valid-from date, stored as 99999999 minus yyyyMMdd',
  ukurs DECIMAL(9, 5) COMMENT 'Exchange rate. Negative when quoted indirectly',
  _extracted_at TIMESTAMP COMMENT 'When the extractor read the row'
)
COMMENT 'SAP TCURR: exchange rates. Replaced in full every night.';
