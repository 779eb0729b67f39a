import { execFileSync } from 'node:child_process';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { packOf } from '../../../runtime/conformance/testing/bake-run';

/** It fetches its pack, as a game does, so the trees are no part of the figure. */
const GAME = `
import { createWorld, Pack } from 'espalier/pack';
const pack = new Pack(await (await fetch(globalThis.packUrl)).arrayBuffer())
  .action('Say', (agent, { params }) => (console.log(params.text), 'running'));
const world = createWorld();
world.spawn(pack.tree('dog.bt.json'));
for (let frame = 0; frame <= 60; frame++) world.step(1 / 60);`;

const DOG = {
  root: {
    type: 'Sequence',
    children: [{ type: 'Wait' }, { type: 'Say', params: { text: 'Woof' } }],
  },
};

/** Minified, from the built package by its name. */
export async function bundle(contents: string) {
  const { outputFiles, metafile } = await build({
    stdin: { contents, resolveDir: process.cwd() },
    bundle: true,
    minify: true,
    charset: 'utf8',
    format: 'esm',
    platform: 'neutral',
    write: false,
    metafile: true,
  });
  const { text } = outputFiles[0]!;
  return {
    text,
    gzipBytes: gzipSync(text, { level: 9 }).length,
    inputs: Object.keys(metafile.inputs),
  };
}

export function printedBy(code: string): string {
  return execFileSync(process.execPath, ['--input-type=module'], { input: code }).toString();
}

/** The bundle of a small game that loads a pack, after a check that it runs. */
export async function packGame() {
  const game = await bundle(GAME);
  const url = `data:;base64,${Buffer.from(packOf({ 'dog.bt.json': DOG })).toString('base64')}`;
  const printed = printedBy(`globalThis.packUrl = '${url}';\n${game.text}`);
  if (printed !== 'Woof\n') throw new Error(`The bundled game printed ${JSON.stringify(printed)}.`);
  return game;
}

export async function measureBundle() {
  return { bundleGzipBytes: (await packGame()).gzipBytes };
}
