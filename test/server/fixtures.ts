export const ORDERS = 'CREATE TABLE silver.orders (id INT, price DECIMAL(9, 2), quantity INT);\n';
export const ORDERS_WITHOUT_PRICE = 'CREATE TABLE silver.orders (id INT, quantity INT);\n';
export const SALES = 'CREATE TABLE gold.sales AS\nSELECT id, price * quantity AS amount\nFROM silver.orders;\n';
export const CHANNEL = "CREATE TABLE gold.channel AS\nSELECT id, 'web' AS channel\nFROM silver.orders;\n";
export const BROKEN = 'CREATE TABLE gold.broken AS SELECT (1 + FROM;\n';

export const WAREHOUSE = { 'silver/orders.sql': ORDERS, 'gold/sales.sql': SALES };
export const WAREHOUSE_WITHOUT_PRICE = { ...WAREHOUSE, 'silver/orders.sql': ORDERS_WITHOUT_PRICE };

/** One finding with two places. */
export const TWO_CHANNELS = `${CHANNEL.replace(';', '')}UNION ALL SELECT id, 'shop' FROM silver.orders;\n`;
