dialect: postgres

layers:
  bronze:
    tables: ['shop.clickstream']
  silver:
    tables: ['shop.staged_purchase']
  gold:
    tables: ['shop.daily_sales', 'shop.*_report']
