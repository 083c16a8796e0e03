import { defineConfig } from 'vitest/config';

// Apart from the other tests, because they need Graphviz and Chromium.
export default defineConfig({
  test: { include: ['test/exports/tools/*.test.ts'], testTimeout: 120_000, hookTimeout: 120_000 },
});
