import { defineConfig } from 'vitest/config';

// Apart from the other tests, because they need PostgreSQL's server. One cluster serves every file.
export default defineConfig({
  test: {
    include: ['test/postgres/*.test.ts'],
    globalSetup: ['scripts/vitest-setup.mjs', 'test/postgres/harness/cluster.ts'],
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
