import { existsSync, statSync } from 'node:fs';
import { basename, dirname, extname, join } from 'node:path';
import { Option, type Command } from 'commander';
import { fileKind, PROJECT_FILE } from '../../runtime/document/paths';
import { isRuntimeTarget, TARGETS, type Target } from '../../runtime/document/project-file';
import type { Exported } from '../../runtime/formats/export';
import { wouldReplace, writeExport } from '../files/exporting';
import { EXIT, WrongCall } from './call';
import { complain, harmless, Output } from './output';

interface Options {
  readonly to?: Target;
  readonly out?: string;
  readonly force?: boolean;
}

export function addExport(program: Command): void {
  program
    .command('export')
    .description('write a tree in another tool’s format')
    .argument('<file>', 'a tree, or for btcpp a file of node types')
    .addOption(
      new Option('--to <format>', 'the format (default: the project’s target)').choices(TARGETS),
    )
    .option('--out <path>', 'a file, or a folder for a file a tree (default: standard output)')
    .option('--force', 'replace files that are there')
    .allowExcessArguments(false)
    .action(exportFile);
}

const isFolder = (path: string) =>
  existsSync(path) ? statSync(path).isDirectory() : /[\\/]$/.test(path) || extname(path) === '';

async function exportFile(path: string, { to, out, force }: Options): Promise<void> {
  // The runtime is most of the program, and other commands should not wait for it to load.
  const [
    { openProject, problemLine },
    { exportPalette, exportTree },
    { viewOf },
    { locateInProject },
  ] = await Promise.all([
    import('./project'),
    import('../../runtime/formats/export'),
    import('../../runtime/formats/targets'),
    import('../../runtime/project/check/check-file'),
  ]);
  const project = await openProject(path);
  const { files, file = '' } = project;
  const target = to ?? files.get('project', PROJECT_FILE)?.target;
  if (!target) throw new WrongCall(`Name the format with --to: ${TARGETS.join(', ')}.`);
  if (isRuntimeTarget(target))
    throw new WrongCall(
      `The target "${target}" runs a pack, which espalier bake makes. To export, name a format with --to.`,
    );
  const isPalette = fileKind(file) === 'nodeTypes' && target === 'btcpp';
  if (fileKind(file) !== 'tree' && !isPalette) throw new WrongCall(`"${path}" is not a tree.`);

  const toFolder = out !== undefined && isFolder(out);
  const types = files.get('nodeTypes', file);
  let exported: Exported = { files: [], problems: files.readingProblems(file) };
  if (types) exported = exportPalette(viewOf(files), file, types);
  else if (files.get('tree', file))
    exported = exportTree(viewOf(files), file, target, toFolder ? 'many' : 'one');
  for (const problem of locateInProject(files, exported.problems))
    complain(problemLine(project, problem));
  const [first] = exported.files;
  process.exitCode = first ? EXIT.done : EXIT.errors;
  if (!first) return;

  const output = new Output(1);
  if (out === undefined) output.line(first.text.trimEnd());
  else {
    const [folder, made] = toFolder
      ? [out, exported.files]
      : [dirname(out), [{ ...first, path: basename(out) }]];
    const [taken] = force ? [] : wouldReplace(folder, made);
    if (taken)
      throw new Error(
        `"${taken}" is there already, so nothing was exported. Add --force to replace it.`,
      );
    await writeExport(folder, made);
    for (const each of made) output.line(harmless(`Wrote ${join(folder, each.path)}`));
  }
  output.flush();
}
