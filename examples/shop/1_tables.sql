-- Seven layers, from a click to the year's revenue.
CREATE SCHEMA shop;

CREATE TABLE shop.clickstream (
  event_id bigint PRIMARY KEY,
  happened_at timestamp NOT NULL,
  visitor text NOT NULL,
  event_type text NOT NULL,
  product text,
  quantity integer,
  unit_price numeric(10, 2)
);

CREATE TABLE shop.staged_purchase (
  purchase_id bigint PRIMARY KEY,
  sold_on date NOT NULL,
  product text NOT NULL,
  quantity integer NOT NULL,
  amount numeric(12, 2) NOT NULL
);

CREATE TABLE shop.daily_sales (
  sold_on date,
  product text,
  units bigint NOT NULL,
  revenue numeric(14, 2) NOT NULL,
  PRIMARY KEY (sold_on, product)
);

CREATE TABLE shop.monthly_report (
  month text,
  product text,
  units bigint NOT NULL,
  revenue numeric(14, 2) NOT NULL,
  PRIMARY KEY (month, product)
);

CREATE TABLE shop.quarterly_report (quarter text PRIMARY KEY, revenue numeric(14, 2) NOT NULL);

CREATE TABLE shop.half_year_report (half_year text PRIMARY KEY, revenue numeric(14, 2) NOT NULL);

CREATE TABLE shop.annual_report (year integer PRIMARY KEY, revenue numeric(14, 2) NOT NULL);

-- The edge tables record which row came from which.
CREATE TABLE shop.event_to_purchase (
  event_id bigint REFERENCES shop.clickstream,
  purchase_id bigint REFERENCES shop.staged_purchase,
  PRIMARY KEY (event_id, purchase_id)
);

CREATE TABLE shop.purchase_to_day (
  purchase_id bigint PRIMARY KEY REFERENCES shop.staged_purchase,
  sold_on date NOT NULL,
  product text NOT NULL,
  FOREIGN KEY (sold_on, product) REFERENCES shop.daily_sales
);

CREATE TABLE shop.day_to_month (
  sold_on date,
  product text,
  month text NOT NULL,
  PRIMARY KEY (sold_on, product),
  FOREIGN KEY (sold_on, product) REFERENCES shop.daily_sales,
  FOREIGN KEY (month, product) REFERENCES shop.monthly_report
);

CREATE TABLE shop.month_to_quarter (
  month text,
  product text,
  quarter text NOT NULL REFERENCES shop.quarterly_report,
  PRIMARY KEY (month, product),
  FOREIGN KEY (month, product) REFERENCES shop.monthly_report
);

CREATE TABLE shop.quarter_to_half_year (
  quarter text PRIMARY KEY REFERENCES shop.quarterly_report,
  half_year text NOT NULL REFERENCES shop.half_year_report
);

CREATE TABLE shop.half_year_to_year (
  half_year text PRIMARY KEY REFERENCES shop.half_year_report,
  year integer NOT NULL REFERENCES shop.annual_report
);
