import { defineConfig } from 'vitest/config';

// Apart from the other tests, because packing builds dist/ again.
export default defineConfig({
  test: { include: ['test/install/*.test.ts'], testTimeout: 300_000, hookTimeout: 300_000 },
});
