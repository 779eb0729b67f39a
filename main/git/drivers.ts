import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { FILE_ENDINGS } from '../../runtime/document/paths';
import { writeAtomically } from '../files/atomic-write';
import { unlessMissing } from '../files/errors';
import { git, requireRepository } from './git';
import { mergeScript } from './merge-script';

const PATTERNS = [
  FILE_ENDINGS.tree,
  FILE_ENDINGS.keySet,
  FILE_ENDINGS.nodeTypes,
  FILE_ENDINGS.scene,
  FILE_ENDINGS.scenario,
].map((ending) => `*${ending}`);

/** Words as one command for `sh`. Git runs a driver through its own shell, on Windows too. */
export function shellCommand(words: readonly string[]): string {
  return words.map((word) => `'${word.replaceAll("'", String.raw`'\''`)}'`).join(' ');
}

/** Makes git diff and merge a project's files with the command that `launcher` starts. Safe to repeat. */
export async function installDrivers(root: string, launcher: readonly string[]): Promise<void> {
  await requireRepository(root);
  const command = shellCommand(launcher);
  const settings = {
    'merge.espalier.name': 'Espalier: three-way by node id',
    'merge.espalier.driver': mergeScript(command),
    'diff.espalier.command': `${command} diff --git --`,
  };
  for (const [name, value] of Object.entries(settings)) {
    const { output, complaint } = await git(root, 'config', '--local', name, value);
    if (!output) throw new Error(`Git says: ${complaint}`);
  }

  const file = join(root, '.gitattributes');
  const old = (await readFile(file, 'utf8').catch(unlessMissing)) ?? '';
  const lines = old.split(/\r?\n/);
  const missing = PATTERNS.map(
    (pattern) => `${pattern} text eol=lf diff=espalier merge=espalier`,
  ).filter((line) => !lines.includes(line));
  if (missing.length > 0)
    await writeAtomically(
      file,
      `${old}${old === '' || old.endsWith('\n') ? '' : '\n'}${missing.join('\n')}\n`,
    );
}
