CREATE TABLE IF NOT EXISTS bronze.sap_vbap (
  mandt STRING COMMENT 'Client',
  vbeln STRING COMMENT 'Sales document',
  posnr STRING COMMENT 'Item number',
  matnr STRING COMMENT 'Material number',
  werks STRING COMMENT 'Delivering plant',
  kwmeng DECIMAL(15, 3) COMMENT 'Order quantity, in sales units',
  vrkme STRING COMMENT 'Sales unit',
  netpr DECIMAL(11, 2) COMMENT 'Net price, per pricing unit',
  kpein DECIMAL(5, 0) COMMENT 'Pricing unit: how many pieces the net price is for',
  abgru STRING COMMENT 'Reason for rejection',
  _extracted_at TIMESTAMP COMMENT 'When the extractor read the row'
)
COMMENT 'SAP VBAP: sales document items. The extractor appends a row for every change.';
