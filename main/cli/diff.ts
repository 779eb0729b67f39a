import { Option, type Command } from 'commander';
import { messageOf } from '../files/errors';
import { WrongCall } from './call';
import { harmless, Output } from './output';

export function addDiff(program: Command): void {
  program
    .command('diff')
    .description('say in words what differs between two versions of a file')
    .usage('[options] <before> <after>')
    .argument('<files...>', 'the earlier version, then the later')
    .option('--json', 'print one JSON object')
    .addOption(new Option('--git', "take the arguments of git's external diff").hideHelp())
    .action(diff);
}

async function changesOf(before: string, after: string, home: string) {
  const [{ textOf, versionsAt }, { diffVersions, changeLine }] = await Promise.all([
    import('./versions'),
    import('../../runtime/project/diff/diff'),
  ]);
  const texts = [textOf(before), textOf(after)] as const;
  const { read, orBlank, catalogue } = await versionsAt(home, texts);
  const [earlier, later] = [read(before, orBlank(texts[0])), read(after, orBlank(texts[1]))];
  const changes = diffVersions(earlier, later, catalogue.guides);
  return { changes, lines: changes.length > 0 ? changes.map(changeLine) : ['No differences.'] };
}

/** Git gives the path alone for an unmerged file, and stops at any exit code but 0. */
async function linesForGit(given: readonly string[]): Promise<string[]> {
  const [path, newPath] = [given[0], given[7]];
  // Each side is a file, its hash and its mode. A missing side's file differs by system, and its hash does not.
  const [before, after] = [1, 4].map((at) => (given[at + 1] === '.' ? '/dev/null' : given[at]));
  const title = `diff --espalier a/${path} b/${newPath ?? path}`;
  if (before === undefined || after === undefined) return [title, 'Unmerged.'];
  try {
    return [title, ...(await changesOf(before, after, newPath ?? path!)).lines];
  } catch (error) {
    return [title, ...messageOf(error).split('\n'), 'See the text with git diff --no-ext-diff.'];
  }
}

async function diff(files: string[], options: { json?: boolean; git?: boolean }): Promise<void> {
  let lines: string[];
  if (options.git) lines = await linesForGit(files);
  else if (files.length !== 2)
    throw new WrongCall('Give two files: the earlier version, then the later.');
  else {
    const found = await changesOf(files[0]!, files[1]!, files[1]!);
    lines = options.json ? [JSON.stringify({ changes: found.changes })] : found.lines;
  }
  const output = new Output(1);
  for (const line of lines) output.line(harmless(line));
  output.flush();
}
