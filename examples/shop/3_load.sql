-- Each step loads a layer, and then records where its rows came from.
INSERT INTO shop.staged_purchase (purchase_id, sold_on, product, quantity, amount)
SELECT event_id + 9000, happened_at::date, product, quantity, quantity * unit_price
FROM shop.clickstream
WHERE event_type = 'purchase';

INSERT INTO shop.event_to_purchase (event_id, purchase_id)
SELECT event_id, event_id + 9000 FROM shop.clickstream WHERE event_type = 'purchase';

INSERT INTO shop.daily_sales (sold_on, product, units, revenue)
SELECT sold_on, product, sum(quantity), sum(amount)
FROM shop.staged_purchase
GROUP BY sold_on, product;

INSERT INTO shop.purchase_to_day (purchase_id, sold_on, product)
SELECT purchase_id, sold_on, product FROM shop.staged_purchase;

INSERT INTO shop.monthly_report (month, product, units, revenue)
SELECT to_char(sold_on, 'YYYY-MM'), product, sum(units), sum(revenue)
FROM shop.daily_sales
GROUP BY 1, 2;

INSERT INTO shop.day_to_month (sold_on, product, month)
SELECT sold_on, product, to_char(sold_on, 'YYYY-MM') FROM shop.daily_sales;

INSERT INTO shop.quarterly_report (quarter, revenue)
SELECT to_char(to_date(month, 'YYYY-MM'), 'YYYY-"Q"Q'), sum(revenue)
FROM shop.monthly_report
GROUP BY 1;

INSERT INTO shop.month_to_quarter (month, product, quarter)
SELECT month, product, to_char(to_date(month, 'YYYY-MM'), 'YYYY-"Q"Q') FROM shop.monthly_report;

INSERT INTO shop.half_year_report (half_year, revenue)
SELECT left(quarter, 5) || CASE WHEN right(quarter, 1) <= '2' THEN 'H1' ELSE 'H2' END, sum(revenue)
FROM shop.quarterly_report
GROUP BY 1;

INSERT INTO shop.quarter_to_half_year (quarter, half_year)
SELECT quarter, left(quarter, 5) || CASE WHEN right(quarter, 1) <= '2' THEN 'H1' ELSE 'H2' END
FROM shop.quarterly_report;

INSERT INTO shop.annual_report (year, revenue)
SELECT left(half_year, 4)::integer, sum(revenue)
FROM shop.half_year_report
GROUP BY 1;

INSERT INTO shop.half_year_to_year (half_year, year)
SELECT half_year, left(half_year, 4)::integer FROM shop.half_year_report;
