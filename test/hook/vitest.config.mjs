import { defineConfig } from 'vitest/config';

// Apart from the other tests, because pre-commit installs every dependency afresh.
export default defineConfig({ test: { include: ['test/hook/*.test.ts'], testTimeout: 900_000 } });
