import { readFileSync, realpathSync } from 'node:fs';
import { basename } from 'node:path';
import type { Command } from 'commander';
import { conflictsIn } from '../../runtime/document/conflicts';
import { formatProblem, hasErrors } from '../../runtime/document/problem';
import { counted } from '../../runtime/nodes/wording';
import { mapVersions, type Versions } from '../../runtime/project/merge/sides';
import { writeAtomically } from '../files/atomic-write';
import { explained, messageOf } from '../files/errors';
import { UNMERGED_NOTICE } from '../git/merge-script';
import { EXIT } from './call';
import { complain } from './output';

export function addMerge(program: Command): void {
  program
    .command('merge')
    .description('merge two versions of a file by node id, into the first')
    .argument('<base>', 'the version that both began from')
    .argument('<ours>', 'our version, which receives the result')
    .argument('<theirs>', 'their version')
    .option('--path <file>', 'where the file lives, if <ours> is a copy of it')
    .option('--output <file>', 'write the result there, and leave <ours> as it is')
    .allowExcessArguments(false)
    .action(merge);
}

async function merge(
  base: string,
  ours: string,
  theirs: string,
  { path, output }: { path?: string; output?: string },
): Promise<void> {
  const paths = { base, ours, theirs };
  const keep = (contents: string | Uint8Array) =>
    explained(`write ${output ?? ours}`, () =>
      writeAtomically(output ?? realpathSync.native(ours), contents),
    );
  const { complaints, failed } =
    path !== undefined && output === undefined
      ? await mergeForGit(paths, path, keep)
      : await mergeTexts(await readTexts(paths), paths, path, keep);
  complaints.forEach(complain);
  if (failed) process.exitCode = EXIT.errors;
}

type Keep = (contents: string | Uint8Array) => Promise<void>;

interface Outcome {
  readonly complaints: readonly string[];
  readonly failed: boolean;
}

async function readTexts(paths: Versions<string>): Promise<Versions<string>> {
  const { textOf } = await import('./versions');
  return mapVersions(paths, (path) => textOf(path));
}

async function mergeTexts(
  texts: Versions<string>,
  paths: Versions<string>,
  home: string | undefined,
  keep: Keep,
): Promise<Outcome> {
  const { versionsAt } = await import('./versions');
  const { mergeVersions } = await import('../../runtime/project/merge/versions');
  const { problemsOfMerge } = await import('../../runtime/project/merge/side-effects');
  const { conflictWords } = await import('../../runtime/project/diff/words');
  const shown = home ?? paths.ours;
  const { read, write, orBlank, catalogue, files, path } = await versionsAt(
    shown,
    Object.values(texts),
  );
  // Only the base may be empty. A side that is empty was cut short, and did not remove everything.
  const versions = mapVersions({ ...texts, base: orBlank(texts.base) }, (text, version) =>
    read(home === undefined ? paths[version] : `${home} (${version})`, text),
  );
  const merged = mergeVersions(versions, catalogue.types);
  const text = write(merged);
  // A result that cannot be read back, as when it is too large, must not replace one that can.
  read(`${shown} (merged)`, text);

  const conflicts = conflictsIn(merged);
  const sides = { ours: write(versions.ours.document), theirs: write(versions.theirs.document) };
  const problems =
    conflicts.length > 0 ? [] : problemsOfMerge(files, path, { ...sides, merged: text });
  const complaints = [
    ...conflicts.map((conflict) => {
      const words = conflictWords(merged, conflict, catalogue.guides);
      const id = conflict.node === undefined ? '' : ` [${conflict.node}]`;
      return `${shown}: conflict in ${words.subject}${id}. Ours: ${words.ours}. Theirs: ${words.theirs}.`;
    }),
    ...problems.map((problem) => formatProblem({ ...problem, file: shown })),
  ];
  if (conflicts.length > 0) {
    complaints.push(
      `${counted(conflicts.length, 'conflict')} to settle: open ${shown} in Espalier. Both sides are kept in the file.`,
    );
  } else if (hasErrors(problems)) {
    complaints.push(
      `${shown} holds the changes of both sides, but they do not work together. Mend it in Espalier.`,
    );
  }
  await keep(text);
  return { complaints, failed: conflicts.length > 0 || hasErrors(problems) };
}

/**
 * Whatever ends this command, git takes what is then in `ours`. So that file holds both sides between
 * markers until there is a result, and a merge by line if there can be none.
 */
async function mergeForGit(paths: Versions<string>, home: string, keep: Keep): Promise<Outcome> {
  if (basename(paths.ours).startsWith('.merge_file_'))
    complain('Run espalier git-setup again, so that merging stays safe if Espalier cannot start.');
  const bytesOf = (path: string) => explained(`read ${path}`, async () => readFileSync(path));
  const [ours, theirs] = [await bytesOf(paths.ours), await bytesOf(paths.theirs)];
  const parts = ['<<<<<<< ours\n', ours, '\n=======\n', theirs, '\n>>>>>>> theirs\n'];
  const mark = () => keep(Buffer.concat(parts.map((part) => Buffer.from(part))));
  const texts = await readTexts(paths).finally(mark);
  try {
    return await mergeTexts(texts, paths, home, keep);
  } catch (error) {
    const { mergeText } = await import('../../runtime/project/merge/text');
    const { text, clashes } = mergeText(texts.base, texts.ours, texts.theirs);
    await keep(clashes ? text : `${text}\n${UNMERGED_NOTICE.join('\n')}\n`);
    const advice = `${home} was merged by line instead. Look it over before you add it.`;
    return { complaints: [...messageOf(error).split('\n'), advice], failed: true };
  }
}
