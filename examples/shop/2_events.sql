-- Made-up visits to a shop for coffee gear.
INSERT INTO shop.clickstream (event_id, happened_at, visitor, event_type, product, quantity, unit_price) VALUES
  (101, '2026-01-05 09:12:00', 'v-17', 'page_view', 'kettle', NULL, NULL),
  (102, '2026-01-05 09:15:30', 'v-17', 'purchase', 'kettle', 1, 49.90),
  (103, '2026-01-05 13:40:10', 'v-23', 'purchase', 'grinder', 1, 129.00),
  (104, '2026-01-19 18:02:45', 'v-31', 'add_to_cart', 'kettle', 2, 44.95),
  (105, '2026-01-19 18:04:05', 'v-31', 'purchase', 'kettle', 2, 44.95),
  (106, '2026-02-02 08:30:00', 'v-23', 'purchase', 'filters', 10, 3.50),
  (107, '2026-02-02 20:11:20', 'v-40', 'purchase', 'filters', 4, 3.50),
  (108, '2026-04-14 11:00:00', 'v-52', 'page_view', NULL, NULL, NULL),
  (109, '2026-04-14 11:06:15', 'v-52', 'purchase', 'grinder', 9, 119.00),
  (110, '2026-09-30 23:59:59', 'v-17', 'purchase', 'kettle', 1, 52.00);
