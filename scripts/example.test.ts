// These use the built plug-in, command and library: npm run build:cli && npm run build:lib
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'vite';
import { expect, onTestFinished, test, vi } from 'vitest';
import { espalier } from '../main/cli/testing/command';

const SOURCE = 'examples/depot/src';
const read = (file) => readFileSync(join(SOURCE, file), 'utf8');

test("the example's glue is one file, with at most 30 lines of code", () => {
  const files = readdirSync(SOURCE, { recursive: true }).filter((file) => file.endsWith('.ts'));
  const importing = files.filter((file) =>
    /^import (?!type ).* from 'espalier\//m.test(read(file)),
  );
  expect(importing).toEqual(['ai.ts']);
  const lines = read('ai.ts').split('\n');
  expect(lines.filter((line) => /^\s*[^\s/]/.test(line)).length).toBeLessThanOrEqual(30);
});

test("the example's types are the sample's", async () => {
  const call = `types assets/sample --out ${SOURCE}/espalier.d.ts --check`;
  expect(await espalier('.', call)).toMatchObject({ code: 0, err: '' });
});

test('a build of the example holds its trees, and neither the link nor hot reload', async () => {
  onTestFinished(() => vi.unstubAllEnvs());
  // With a project named, the plug-in leaves the types alone.
  vi.stubEnv('DEPOT_PROJECT', join(process.cwd(), 'assets/sample'));
  async function marksIn(environment) {
    vi.stubEnv('NODE_ENV', environment);
    const options = { write: false, rolldownOptions: { external: ['phaser'] } };
    const { output } = await build({ root: 'examples/depot', logLevel: 'silent', build: options });
    const code = output.map((file) => file.code).join();
    return ['espalier-pack', 'espalier-feed', 'WebSocket', 'espalier:hello'].filter((mark) =>
      code.includes(mark),
    );
  }
  expect(await marksIn('production')).toEqual(['espalier-pack']);
  expect(await marksIn('development')).toEqual(['espalier-pack', 'espalier-feed', 'WebSocket']);
});
