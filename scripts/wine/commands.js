import { spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { COPY, node, onDrive, TEMP } from './machine.js';

const COMMAND = join(COPY, 'out/cli/index.js');

/** In this order, in one folder. Each must succeed. */
const CALLS = [
  'init . --sample',
  'check',
  'test',
  'run scenes/courtyard.scene.json --steps 300 --trace',
  'bake --out out/ai.pack',
  'types --out out/ai.d.ts',
  'render trees/guard.bt.json --out out/guard.svg',
  'mv trees/guard.bt.json trees/späher/守.bt.json',
  'fmt --check',
  'bake --out out/moved.pack',
];

function filesIn(folder) {
  const paths = fs.readdirSync(folder, { recursive: true }).sort();
  const files = paths.filter((path) => fs.statSync(join(folder, path)).isFile());
  return files.map((path) => `${path} ${fs.readFileSync(join(folder, path), 'base64')}`).join();
}

/** Holds the command on Windows to what it prints and writes on Linux. Answers how many calls differ. */
export function compareCommands() {
  const [onWindows, onLinux] = ['windows', 'linux'].map((name) => join(TEMP, name));
  for (const folder of [onWindows, onLinux]) fs.mkdirSync(folder);
  console.log('\n== The command, against the same call on Linux');
  return CALLS.filter((call) => {
    const args = call.split(' ');
    const { status, said } = node([onDrive(COMMAND), ...args], onWindows);
    const native = spawnSync(process.execPath, [COMMAND, ...args], { cwd: onLinux });
    const expected = `${native.stderr}${native.stdout}`;
    const fault =
      (status !== 0 && `exits with ${status}:\n${said}`) ||
      (said !== expected && `prints\n${said}\nand on Linux\n${expected}`) ||
      (filesIn(onWindows) !== filesIn(onLinux) && 'leaves other files');
    console.log(fault ? `FAIL  espalier ${call} ${fault}` : `same  espalier ${call}`);
    return fault;
  }).length;
}
