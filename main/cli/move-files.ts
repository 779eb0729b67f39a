import { existsSync, lstatSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { PROJECT_FILE } from '../../runtime/document/paths';
import { counted } from '../../runtime/nodes/wording';
import type { FileHits } from '../../runtime/project/index/hits';
import { ProjectIndex } from '../../runtime/project/index/project-index';
import { planRefactoring, type Plan } from '../../runtime/project/refactor/plan';
import { findProject } from '../files/find-project';
import { readJournal } from '../files/journal';
import { ProjectFolder } from '../files/project-folder';
import { isInside, pathFrom, readDiskFile } from '../files/scan';
import type { Transaction } from '../ipc/contract';
import { WrongCall } from './call';
import type { MoveOptions } from './mv';
import { complain, harmless, Output } from './output';
import { mendInterrupted, projectAround, shownPath, type Project } from './project';

/** Windows' file ids are too long for a number, so two files' could compare as equal. */
const EXACT = { bigint: true, throwIfNoEntry: false } as const;

export async function moveFiles(old: string, wanted: string, options: MoveOptions): Promise<void> {
  if (!existsSync(old)) throw new WrongCall(`There is no file or folder named "${old}".`);
  const source = realEntry(old);
  const root = rootAround(source);
  const target = realEntry(goesInside(source, wanted) ? join(wanted, basename(source)) : wanted);
  if (!isInside(root, target))
    throw new WrongCall(`"${wanted}" lies outside the project, ${root}.`);
  const [from, to] = [source, target].map((it) => pathFrom(root, it)) as [string, string];

  if (!options.dryRun) await mendInterrupted(root);
  else if (await readJournal(root))
    complain(
      'warning: A refactoring was interrupted here. A real move first takes it back, and may then differ.',
    );
  const project = await projectAround(root);
  const plan = planRefactoring(new ProjectIndex(project.files), { kind: 'move', from, to });
  if ('refusal' in plan) throw new Error(`Could not move "${old}". ${plan.refusal}`);
  const taken = lstatSync(target, EXACT);
  if (taken && taken.ino !== lstatSync(source, EXACT)?.ino)
    throw new Error(`Could not move "${old}". There is already a "${to}".`);

  for (const line of linesOf(project, [...plan.unreadable, ...plan.review]))
    complain(`warning: ${line}`);
  if (plan.unreadable.length > 0 && !options.force) {
    const files = counted(plan.unreadable.length, 'file');
    throw new Error(
      `${files} that may use it cannot be read, so nothing was moved. Mend that, or add --force.`,
    );
  }
  const changes = linesOf(project, plan.edits);
  if (!options.dryRun) await new ProjectFolder(root).apply(await transactionOf(root, plan));
  const output = new Output(1);
  const counts = `${counted(changes.length, 'path')} in ${counted(plan.edits.length, 'file')}`;
  const summary = options.dryRun
    ? `Would move ${from} to ${to} and change ${counts}.`
    : `Moved ${from} to ${to} and changed ${counts}.`;
  for (const line of [...changes, summary]) output.line(harmless(line));
  output.flush();
}

/** Free of links, but for its last part: a link is moved, and not what it leads to. */
function realEntry(path: string): string {
  const absolute = resolve(path);
  const parent = dirname(absolute);
  return join(
    existsSync(parent) ? realpathSync.native(parent) : realEntry(parent),
    basename(absolute),
  );
}

/** With no project file, paths are taken to start at the current folder. */
function rootAround(source: string): string {
  const { root } = findProject(dirname(source));
  const here = realpathSync.native('.');
  return existsSync(join(root, PROJECT_FILE)) || !isInside(here, source) ? root : here;
}

function goesInside(source: string, wanted: string): boolean {
  const stats = statSync(wanted, EXACT);
  // Where letter case does not count, the "other" folder may be the same one.
  return stats
    ? stats.isDirectory() && stats.ino !== statSync(source, EXACT)?.ino
    : /[\\/]$/.test(wanted) && !statSync(source).isDirectory();
}

function linesOf(project: Project, files: readonly FileHits[]): string[] {
  return files.flatMap(({ path, hits }) =>
    hits.map(({ line, label, parts, becomes, tag }) => {
      const place = `${shownPath(project, path)}${line ? `:${line}` : `: ${label}`}`;
      return `${place}: ${tag ? `${tag}: ` : ''}${parts.join('')}${becomes ? ` -> ${becomes}` : ''}`;
    }),
  );
}

async function transactionOf(root: string, { edits, move }: Plan): Promise<Transaction> {
  const writes = [];
  for (const { path, before, after } of edits) {
    const file = await readDiskFile(join(root, path), path);
    if (file?.text !== before)
      throw new Error(`"${path}" has just changed on disk. Nothing was changed.`);
    writes.push({ path, contents: after, stamp: file.stamp });
  }
  return { writes, move };
}
