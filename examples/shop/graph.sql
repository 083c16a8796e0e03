-- Lineage Lens reads this file; the database never has to. No released PostgreSQL has SQL/PGQ.
CREATE PROPERTY GRAPH shop.revenue_lineage
  VERTEX TABLES (
    shop.clickstream LABEL event
      PROPERTIES (event_id, happened_at, event_type, product, quantity, unit_price, quantity * unit_price AS worth),
    shop.staged_purchase LABEL purchase,
    shop.daily_sales,
    shop.monthly_report,
    shop.quarterly_report,
    shop.half_year_report,
    shop.annual_report
  )
  EDGE TABLES (
    shop.event_to_purchase
      SOURCE KEY (event_id) REFERENCES clickstream (event_id)
      DESTINATION KEY (purchase_id) REFERENCES staged_purchase (purchase_id)
      LABEL loads_into NO PROPERTIES,
    shop.purchase_to_day
      SOURCE KEY (purchase_id) REFERENCES staged_purchase (purchase_id)
      DESTINATION KEY (sold_on, product) REFERENCES daily_sales (sold_on, product)
      LABEL aggregates_into NO PROPERTIES,
    -- With no KEY, an end is the edge table's foreign key.
    shop.day_to_month SOURCE daily_sales DESTINATION monthly_report LABEL rollup_into NO PROPERTIES,
    shop.month_to_quarter SOURCE monthly_report DESTINATION quarterly_report LABEL rollup_into NO PROPERTIES,
    shop.quarter_to_half_year SOURCE quarterly_report DESTINATION half_year_report LABEL rollup_into NO PROPERTIES,
    shop.half_year_to_year SOURCE half_year_report DESTINATION annual_report LABEL rollup_into NO PROPERTIES
  );
