import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    exclude: ['test/editor/**', 'test/hook/**'],
    globalSetup: 'scripts/vitest-setup.mjs',
    // Only there to end a hang: many tests start processes, and a busy machine must not fail them.
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
