import { defineConfig } from 'vitest/config';

const pure = ['test/{analysis,fuzz,source,syntax}/**/*.test.ts'];

export default defineConfig({
  test: {
    // Only there to end a hang: many tests start processes, and a busy machine must not fail them.
    testTimeout: 60_000,
    hookTimeout: 60_000,
    projects: [
      // The analysis keeps no state between files, so these need no build and can share their modules.
      { extends: true, test: { name: 'analysis', include: pure, isolate: false } },
      {
        extends: true,
        test: {
          name: 'built',
          include: ['test/**/*.test.ts'],
          exclude: [...pure, 'test/exports/tools/**', 'test/{editor,hook,install,postgres,warehouse}/**'],
          globalSetup: 'scripts/vitest-setup.mjs',
        },
      },
    ],
  },
});
