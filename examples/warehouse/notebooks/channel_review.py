# Databricks notebook source
# MAGIC %md
# MAGIC # Channel review
# MAGIC Sales operations reads this before each quarterly meeting. Rejected lines are not in `gold.fct_order_line`.

# COMMAND ----------

# DBTITLE 1,Order intake by channel
# MAGIC %sql
# MAGIC SELECT
# MAGIC   calendar.fiscal_year,
# MAGIC   calendar.fiscal_quarter,
# MAGIC   sale.channel,
# MAGIC   sum(sale.amount_eur) AS revenue_eur
# MAGIC FROM gold.fct_order_line AS sale
# MAGIC JOIN gold.dim_date AS calendar ON calendar.calendar_date = sale.order_date
# MAGIC GROUP BY ALL
