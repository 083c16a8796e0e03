-- Controlling runs this by hand before each price review: which products sell at very different prices?
SELECT
  item.product_id,
  header.currency,
  min(item.unit_price) AS lowest_price,
  max(item.unit_price) AS highest_price
FROM silver.sales_order_line AS item
JOIN silver.sales_order AS header ON header.order_id = item.order_id
WHERE header.order_date >= date_sub(current_date(), 90)
GROUP BY item.product_id, header.currency
HAVING highest_price > 1.5 * lowest_price
ORDER BY highest_price DESC;
