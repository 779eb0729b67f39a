import { configDefaults, defineConfig, mergeConfig } from 'vitest/config';
import usual from '../../vitest.config.ts';

export default mergeConfig(
  usual,
  defineConfig({
    test: {
      maxWorkers: 1,
      setupFiles: 'scripts/wine/copy-for-junction.ts',
      // The prefix has no compilers.
      exclude: [...configDefaults.exclude, 'scripts/{cpp,csharp,godot,unity}/**'],
    },
  }),
);
