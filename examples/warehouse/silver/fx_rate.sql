CREATE TABLE IF NOT EXISTS silver.fx_rate (
  currency STRING NOT NULL COMMENT 'ISO 4217 code',
  valid_from DATE NOT NULL,
  valid_to DATE COMMENT 'The first day of the next rate. NULL for the current one',
  rate DECIMAL(18, 8) COMMENT 'Euros for one unit of the currency'
)
COMMENT 'Average rates to the euro. Finance keeps a rate for the euro itself in TCURR, so every order finds one';

INSERT OVERWRITE silver.fx_rate
WITH quoted AS (
  SELECT
    fcurr AS currency,
    to_date(CAST(99999999 - CAST(gdatu AS INT) AS STRING), 'yyyyMMdd') AS valid_from,
    if(ukurs < 0, -1 / ukurs, ukurs) AS rate
  FROM bronze.sap_tcurr
  WHERE mandt = '100' AND kurst = 'M' AND tcurr = 'EUR'
)
SELECT
  currency,
  valid_from,
  lead(valid_from) OVER (PARTITION BY currency ORDER BY valid_from) AS valid_to,
  rate
FROM quoted;
