import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join, resolve } from 'node:path';
import { assembleAddon, assembleDemo } from './assemble';
import { GODOT, type Target } from './native';
import { TEST_FILES } from './test-trees';

// Projects for the tests. They need the built command: npm run build:cli

const CLI = resolve('out/cli/index.js');

export const espalier = (...args: string[]) =>
  execFileSync(process.execPath, [CLI, ...args], { encoding: 'utf8' });

export function writeFiles(folder: string, files: Record<string, string | Uint8Array | object>) {
  for (const [path, content] of Object.entries(files)) {
    const isPlain = typeof content === 'string' || content instanceof Uint8Array;
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), isPlain ? content : JSON.stringify(content));
  }
}

/** An environment in which Godot finds the `espalier` command. */
export function withCommand(project: string): { PATH: string } {
  const bin = join(project, '.home/bin');
  mkdirSync(bin, { recursive: true });
  const script = `#!/bin/sh\nexec "${process.execPath}" "${CLI}" "$@"\n`;
  writeFileSync(join(bin, 'espalier'), script, { mode: 0o755 });
  return { PATH: bin + delimiter + process.env.PATH };
}

export function stageTests(folder: string): void {
  cpSync(join(GODOT, 'tests'), folder, { recursive: true });
  assembleAddon(folder, [{ flavour: 'debug' }]);
  writeFiles(join(folder, 'ai'), TEST_FILES);
}

/** Its link dials this port, and never the usual one, on which the user's own app may listen. */
export function stageDemo(folder: string, port: number, flavours: Target['flavour'][]): void {
  assembleDemo(
    folder,
    flavours.map((flavour) => ({ flavour })),
  );
  const file = join(folder, 'project.godot');
  const settings = readFileSync(file, 'utf8');
  writeFileSync(file, settings.replace('[espalier]\n', `[espalier]\n\nlink/port=${port}`));
}
