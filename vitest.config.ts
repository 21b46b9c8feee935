import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    projects: [
      { extends: true, test: { name: 'node', include: ['test/**/*.test.ts'], exclude: ['test/browser/**'] } },
      {
        extends: true,
        test: { name: 'page', include: ['test/browser/**/*.test.ts'], globalSetup: 'test/browser/build-site.ts' },
      },
    ],
    // Every core, since the browser's tests spend much of their time waiting.
    maxWorkers: '100%',
    // Generous, so that a busy machine never fails a test: speed is the benchmarks' business.
    testTimeout: process.env.FUZZ_RUNS ? 0 : 120_000,
    hookTimeout: 180_000,
  },
});
