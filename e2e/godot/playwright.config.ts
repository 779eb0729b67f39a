import { defineConfig } from '@playwright/test';
import usual from '../../playwright.config';

// For `npm run test:godot`. Its tests may have to fetch Godot and compile first.
export default defineConfig({
  ...usual,
  testDir: '.',
  projects: [{ name: 'godot', outputDir: '../../test-results/godot' }],
  timeout: 15 * 60_000,
});
