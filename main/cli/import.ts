import { existsSync, mkdirSync, realpathSync, statSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import type { Command } from 'commander';
import { PROJECT_FILE } from '../../runtime/document/paths';
import { formatProblem } from '../../runtime/document/problem';
import type { Imported } from '../../runtime/formats/import';
import { groupRemarks, REMARK_KINDS } from '../../runtime/formats/report';
import { counted } from '../../runtime/nodes/wording';
import { findProject } from '../files/find-project';
import { pathFrom } from '../files/scan';
import { EXIT, WrongCall } from './call';
import { complain, harmless, Output } from './output';

interface Options {
  readonly out: string;
  readonly json?: boolean;
  readonly force?: boolean;
}

export function addImport(program: Command): void {
  program
    .command('import')
    .description('bring in trees from .behaviourtree, .vxbt, CRYENGINE or BehaviorTree.CPP files')
    .argument('<files...>', 'trees, palettes and Groot projects')
    .requiredOption('--out <folder>', 'where to write: a project, a folder in one, or a new one')
    .option('--force', 'replace files that are there')
    .option('--json', 'print one JSON object')
    .action(importTrees);
}

/** The project around a folder that may not be there yet. With none, the folder becomes one. */
function destination(out: string): { root: string; folder: string } {
  let present = resolve(out);
  while (!existsSync(present)) present = dirname(present);
  if (!statSync(present).isDirectory()) throw new WrongCall(`"${out}" is not a folder.`);
  const real = join(realpathSync.native(present), relative(present, resolve(out)));
  const { root } = findProject(present);
  if (!existsSync(join(root, PROJECT_FILE))) return { root: real, folder: '' };
  return { root, folder: pathFrom(root, real) };
}

async function importTrees(sources: string[], { out, json, force }: Options): Promise<void> {
  const missing = sources.find((source) => !existsSync(source));
  if (missing !== undefined) throw new WrongCall(`There is no file named "${missing}".`);
  const { root, folder } = destination(out);
  // The runtime is most of the program, and other commands should not wait for it to load.
  const [
    { planImport },
    { writeImport },
    { ProjectFolder },
    { emptyProject, writeProject },
    { shownPath },
  ] = await Promise.all([
    import('../files/importing'),
    import('../files/write-import'),
    import('../files/project-folder'),
    import('../../runtime/document/project-file'),
    import('./project'),
  ]);
  const plan = await planImport(root, sources, { folder });
  const shown = (path: string) => shownPath({ root }, path);
  const clashes = force ? [] : plan.files.filter(({ state }) => state === 'replaces');
  const refusals = clashes.map(({ path }) => ({
    severity: 'error' as const,
    code: 'file-exists',
    file: path,
    message: 'This file is there already, so nothing was imported.',
    remedy: 'Add --force to replace it, or choose another --out.',
  }));
  const done = clashes.length > 0 ? { ...plan, files: [], report: [] } : plan;
  if (done.files.length > 0) {
    mkdirSync(root, { recursive: true });
    const project = new ProjectFolder(root);
    await writeImport(project, done);
    if (!existsSync(join(root, PROJECT_FILE)))
      await project.create(PROJECT_FILE, writeProject(emptyProject()));
  }

  const problems = [...plan.problems, ...refusals].map((it) => ({ ...it, file: shown(it.file) }));
  const files = done.files.map(({ text: _text, source, ...file }) => ({
    ...file,
    source: source && shown(source),
  }));
  const report = done.report.map((remark) => ({ ...remark, file: shown(remark.file) }));
  const output = new Output(1);
  if (json) output.line(JSON.stringify({ root, files, report, problems }));
  else if (files.length > 0 || problems.length === 0) {
    for (const line of reportLines(report)) output.line(harmless(line));
    for (const { path, state } of files) output.line(harmless(`${VERBS[state]} ${shown(path)}`));
    const trees = files.filter(({ format }) => format).length;
    output.line(`Imported ${counted(trees, 'tree')}.`);
  }
  output.flush();
  if (!json) for (const problem of problems) complain(formatProblem(problem));
  process.exitCode = problems.length > 0 ? EXIT.errors : EXIT.done;
}

const VERBS = { new: 'Wrote', replaces: 'Replaced', unchanged: 'Unchanged:' };

function* reportLines(report: Imported['report']): Generator<string> {
  const groups = groupRemarks(report);
  for (const [index, { kind, file, message, remarks }] of groups.entries()) {
    if (kind !== groups[index - 1]?.kind)
      yield `${REMARK_KINDS[kind].title}. ${REMARK_KINDS[kind].help}`;
    const [first, ...others] = new Set(remarks.map(({ line }) => line));
    const also =
      others.length > 0 ? ` (also line${others.length > 1 ? 's' : ''} ${others.join(', ')})` : '';
    yield `  ${file}:${first}:${remarks[0]!.column}: ${message}${also}`;
    if (kind !== groups[index + 1]?.kind) yield '';
  }
}
