import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    // Generous, so that a busy machine never fails a test: speed is the benchmarks' business.
    testTimeout: 120_000,
    hookTimeout: 180_000,
  },
});
