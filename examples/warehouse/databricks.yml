bundle:
  name: warehouse

variables:
  report_schema:
    description: The schema that people read from
    default: reports
  warehouse_id:
    description: The SQL warehouse that runs the dashboard
    lookup:
      warehouse: Reporting

targets:
  prod:
    default: true
    mode: production

resources:
  jobs:
    customer_activity:
      name: customer_activity
      tasks:
        - task_key: rebuild
          notebook_task:
            notebook_path: jobs/customer_activity.py
            base_parameters:
              report_schema: ${var.report_schema}
  dashboards:
    sales:
      display_name: Sales
      file_path: dashboards/sales.lvdash.json
      warehouse_id: ${var.warehouse_id}
