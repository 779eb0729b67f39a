import js from '@eslint/js';
import vue from 'eslint-plugin-vue';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';
import { layers } from './scripts/layers.js';
import { typeNames } from './scripts/type-names.js';

export default defineConfig(
  { ignores: ['out/', 'dist/', 'test-results/', '**/{bin,obj}/'] },
  js.configs.recommended,
  ts.configs.recommended,
  vue.configs['flat/essential'],
  {
    plugins: { espalier: { rules: { layers, 'type-names': typeNames } } },
    rules: {
      'espalier/layers': 'error',
      eqeqeq: ['error', 'always', { null: 'ignore' }],
      'no-alert': 'error',
      'no-eval': 'error',
      'no-new-func': 'error',
      '@typescript-eslint/no-unused-vars': [
        'error',
        { argsIgnorePattern: '^_', ignoreRestSiblings: true },
      ],
    },
  },
  {
    files: ['{runtime,main,renderer}/**'],
    // Where types are defined, or mapped to other tools' own. Lua has globals with names like theirs.
    ignores: [
      'runtime/{nodes,arena/nodes,formats,lua/api}/**',
      'runtime/lua/reference.ts',
      '**/*.test.ts',
      '**/testing/**',
    ],
    rules: { 'espalier/type-names': 'error' },
  },
  { files: ['**/*.{js,cjs}'], languageOptions: { globals: { ...globals.node } } },
  { files: ['**/*.cjs'], rules: { '@typescript-eslint/no-require-imports': 'off' } },
  {
    files: ['**/*.vue'],
    languageOptions: { parserOptions: { parser: ts.parser } },
    // The type checker knows the globals. Text from a project is never shown as HTML.
    rules: { 'no-undef': 'off', 'no-useless-assignment': 'off', 'vue/no-v-html': 'error' },
  },
  {
    files: ['runtime/**/*.ts'],
    ignores: ['**/*.test.ts', '**/testing/**'],
    rules: {
      'no-restricted-properties': [
        'error',
        { object: 'Math', property: 'random', message: 'A run is a function of its seed.' },
        { object: 'Date', property: 'now', message: 'A run has no wall clock.' },
      ],
    },
  },
);
