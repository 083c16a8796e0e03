import { defineConfig } from 'vitest/config';

// Apart from the other tests, because they need Java and Spark. One Spark serves every file, one file at a time.
export default defineConfig({
  test: {
    include: ['test/warehouse/*.test.ts'],
    globalSetup: ['scripts/vitest-setup.mjs', 'test/warehouse/harness/spark.ts'],
    fileParallelism: false,
    testTimeout: 600_000,
    hookTimeout: 600_000,
  },
});
