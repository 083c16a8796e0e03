# Databricks notebook source
"""Rebuilds the list that account managers use to find customers who have stopped ordering."""

report_schema = dbutils.widgets.get("report_schema")
months = 24

spark.sql(f"""
    CREATE OR REPLACE TABLE {report_schema}.customer_activity AS
    SELECT
      customer_key,
      max(order_date) AS last_order_date,
      sum(amount_eur) AS revenue_eur
    FROM gold.fct_order_line
    WHERE order_date >= add_months(current_date(), -{months})
    GROUP BY customer_key
""")
