import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: 'e2e',
  testMatch: '**/*.spec.ts',
  projects: [
    { name: 'app', testIgnore: ['shipped/**', 'e2e/godot/**'], outputDir: 'test-results/app' },
    // These unpack the Linux archive, and start programs as a Linux shell does.
    ...(process.platform === 'linux'
      ? [{ name: 'shipped', testDir: 'e2e/shipped', outputDir: 'test-results/shipped' }]
      : []),
  ],
  // The windows share one display, and so one keyboard focus and one clipboard.
  workers: 1,
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  // A time limit here only ends a hang. Speed belongs to the benchmarks.
  timeout: 120_000,
  expect: { timeout: 20_000 },
});
