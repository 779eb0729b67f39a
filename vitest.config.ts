import { realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { defineConfig } from 'vitest/config';

// Tests compare paths. On macOS this folder lies behind a link, and on Windows it may have a short name such as RUNNER~1.
const temporary = realpathSync.native(tmpdir());

export default defineConfig({
  test: {
    include: ['{runtime,main,renderer,scripts}/**/*.test.ts'],
    env: { TMPDIR: temporary, TEMP: temporary },
    maxWorkers: '100%',
    // A time limit here only ends a hang. Speed belongs to the benchmarks.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
