import { utf8fromStringLoose } from '@exodus/bytes/utf8.js';
import { compileTree } from '../compiler/compile';
import { MAX_FILE_BYTES, MAX_LEVELS, MAX_NODES } from '../document/limits';
import type { NodeTypesDocument } from '../document/node-types';
import { writeNodeTypes } from '../document/node-types-file';
import { FILE_ENDINGS } from '../document/paths';
import { ProblemError, type Problem } from '../document/problem';
import type { Target } from '../document/project-file';
import { branchesOf, nodesOf } from '../document/tree';
import { writeTree } from '../document/tree-file';
import type { ProjectCatalogue, ProjectFiles } from '../project/check/project-files';
import { layOut } from './layout';
import { Progress, type OnProgress } from './progress';
import { firstDifference, type Position } from './shared/element';
import type { ProjectView, Remark } from './shared/format';
import { Importing, stemOf, type Demotions } from './shared/importing';
import { remember, restore } from './shared/origin';
import { StandIns } from './shared/stand-ins';
import type { TreeBuilder } from './shared/tree-builder';
import { readSources, type Disk, type Sources } from './sources';
import { viewOf, writeAs } from './targets';

export interface ImportOptions {
  /** The project folder that the files go to. */
  readonly folder: string;
  /** Give a file whose path is taken a new name, where it would otherwise replace that one. */
  readonly keepBoth?: boolean;
  /** Put a tree over the project's earlier import of it, wherever that has been moved. */
  readonly followCopies?: boolean;
}

export interface NewFile {
  readonly path: string;
  readonly text: string;
  /** How it stands to the project's file of that path. */
  readonly state: 'new' | 'unchanged' | 'replaces';
  /** For a tree: the file that it is from, and that file's format. */
  readonly source?: string;
  readonly format?: Target;
}

export interface Imported {
  /** The trees first, starting with the main one of the first file. */
  readonly files: readonly NewFile[];
  readonly report: readonly Remark[];
  /** The files that could not be read. */
  readonly problems: readonly Problem[];
}

/** A stand-in mends none of these. */
const BEYOND_DEMOTION = /^(missing-(tree|script)|subtree-cycle|too-|unusable-type)/;
const MOST_ROUNDS = 6;

/** Works out the files that importing these would add to a project. It writes nothing. */
export function importFiles(
  names: readonly string[],
  disk: Disk,
  files: ProjectFiles,
  options: ImportOptions,
  onProgress?: OnProgress,
): Imported {
  const progress = new Progress(onProgress);
  const refused = new Map<string, Problem>();
  const others: Disk = { ...disk, read: (file) => refused.get(file) ?? disk.read(file) };
  for (;;) {
    try {
      return importReadable(names, others, files, options, progress);
    } catch (error) {
      if (!(error instanceof ProblemError)) throw error;
      for (const problem of error.problems) refused.set(problem.file, problem);
    }
  }
}

function refusal(file: string, at: Partial<Position>, message: string, remedy: string) {
  const { line = 1, column = 1 } = at;
  return new ProblemError([
    { severity: 'error', code: 'cannot-import', file, line, column, message, remedy },
  ]);
}

/** One element may take several nodes and levels, so only the finished tree tells. Throws `ProblemError`. */
function refuseExcess({ tree, made, source, top }: TreeBuilder): void {
  let level = branchesOf(tree);
  if ([...nodesOf(level)].length > MAX_NODES) {
    const message = `This tree passes the limit of ${MAX_NODES} nodes.`;
    throw refusal(source.file, top, message, 'Split the tree.');
  }
  for (let depth = 0; depth < MAX_LEVELS; depth++)
    level = level.flatMap((node) => node.children ?? []);
  if (!level[0]) return;
  const message = `Here the tree passes the limit of ${MAX_LEVELS} levels.`;
  throw refusal(source.file, made.get(level[0].id)!.element, message, 'Flatten the branch.');
}

/** Throws `ProblemError` for the text of a file that could not be opened. */
function withinLimit(text: string, source: string, at: Partial<Position> = {}): string {
  if (utf8fromStringLoose(text).length <= MAX_FILE_BYTES) return text;
  const message = `As an Espalier file this would pass the limit of ${MAX_FILE_BYTES / 1024 / 1024} MB.`;
  throw refusal(source, at, message, 'Split it into smaller files.');
}

function importReadable(
  names: readonly string[],
  disk: Disk,
  files: ProjectFiles,
  options: ImportOptions,
  progress: Progress,
): Imported {
  const sources = readSources(names, disk, progress);
  const demotions: Demotions = new Map();
  let attempt = new Attempt(sources, disk, files, options, demotions, progress);
  // A node that does not compile, or would not go back, is tried again as a stand-in.
  for (let round = 1; round < MOST_ROUNDS && attempt.demote(); round++) {
    attempt = new Attempt(sources, disk, files, options, demotions, progress);
  }
  const made = attempt.finish();
  const order = new Map(
    [...sources.byFormat.values()].flat().map(({ file }, index) => [file, index]),
  );
  const remarks = new Map(
    [...sources.remarks, ...attempt.job.remarks].map((it) => [JSON.stringify(it), it]),
  );
  const report = [...remarks.values()].sort(
    (a, b) => order.get(a.file)! - order.get(b.file)! || a.line - b.line || a.column - b.column,
  );
  return { files: made, report, problems: sources.problems };
}

class Attempt {
  readonly job: Importing;
  private readonly catalogue: ProjectCatalogue;
  private readonly project: ProjectView;
  private readonly nodeTypes: [path: string, document: NodeTypesDocument][] = [];
  private readonly builders: ReadonlyMap<string, TreeBuilder>;
  private readonly faults: Problem[];

  constructor(
    { byFormat }: Sources,
    disk: Disk,
    private readonly files: ProjectFiles,
    { folder, keepBoth = false, followCopies = false }: ImportOptions,
    demotions: Demotions,
    private readonly progress: Progress,
  ) {
    const before = viewOf(files);
    const spellings = new Map(files.paths().map((path) => [path.toLowerCase(), path]));
    // On some systems a path that differs only in letter case is the same file.
    const isTaken = (path: string, text?: string) => {
      const held = spellings.get(path.toLowerCase());
      return held !== undefined && (held !== path || (keepBoth && files.text(path) !== text));
    };
    const job = new Importing(
      {
        project: before,
        folder,
        followsCopies: followCopies,
        isTaken,
        findScript: (source, path) => disk.findScript(source.file, path),
        hasScript: (path) => files.has(path),
      },
      new StandIns(before),
      demotions,
    );
    const used = [...byFormat].filter(([, sources]) => sources.length > 0);
    for (const [importer, sources] of progress.through('building', used))
      importer.read(sources, job);
    for (const builder of job.trees) refuseExcess(builder);
    job.standIns.finish();
    for (const builder of job.trees) builder.tree.keys = [...builder.keys.values()];
    this.job = job;
    this.builders = new Map(job.trees.map((builder) => [builder.path, builder]));

    const nodes = [...job.standIns.added.values()];
    if (nodes.length > 0) {
      const stem = stemOf(job.palette ?? job.standIns.firstSource!);
      const path = job.freePath(stem, FILE_ENDINGS.nodeTypes, (it) =>
        spellings.has(it.toLowerCase()),
      );
      this.nodeTypes.push([path, { ...job.nodeTypes, nodes }]);
    }
    this.catalogue = files.catalogueOf(new Map([...files.all('nodeTypes'), ...this.nodeTypes]));
    this.project = {
      ...this.catalogue,
      sources: {
        ...before.sources,
        tree: (path) => this.builders.get(path)?.tree ?? before.sources.tree(path),
      },
      tree: (path) => this.builders.get(path)?.tree ?? before.tree(path),
      treePaths: () => [...new Set([...this.builders.keys(), ...before.treePaths()])],
    };
    this.faults = Array.from(progress.through('checking', job.trees), (it) =>
      this.faultsOf(it),
    ).flat();
  }

  /** Detached branches are not compiled, and may stay as they are. */
  private faultsOf({ path, format }: TreeBuilder): Problem[] {
    const { project } = this;
    const compiled = compileTree(path, { ...project.sources, script: () => '' }, project.types);
    const problems = [...compiled.problems, ...writeAs(format.name, project, path).writer.problems];
    return problems.filter(({ severity, code }) => severity === 'error' && code !== 'missing-tree');
  }

  /** Whether there is anything new to try. */
  demote(): boolean {
    let isNew = false;
    for (const { file, node, code, message } of this.faults) {
      const builder = this.builders.get(file);
      const made = builder?.made.get(node ?? '');
      if (!made || BEYOND_DEMOTION.test(code) || builder!.demotion(made.element, made.use))
        continue;
      const { demotions } = this.job;
      demotions.set(made.element, new Map(demotions.get(made.element)).set(made.use, message));
      isNew = true;
    }
    return isNew;
  }

  finish(): NewFile[] {
    const { job, project, catalogue, progress } = this;
    for (const { file, node, message } of this.faults) {
      const builder = this.builders.get(file);
      builder?.remark('unresolved', builder.made.get(node ?? '')?.element ?? builder.top, message);
    }
    for (const builder of progress.through('layingOut', job.trees))
      layOut(builder, catalogue.guides);
    for (const finish of job.lastSteps) finish();
    const trees = Array.from(progress.through('finishing', job.trees), (builder) => {
      const { path, format, source, top } = builder;
      builder.reportUnused();
      const written = writeAs(format.name, project, path).top;
      remember(written, format.name, builder.sourceOf, builder.isTaken);
      const changed = firstDifference(top, restore(written, format.name));
      if (changed)
        builder.remark(
          'approximated',
          changed,
          `Export will not give this ${changed.tag} back as it is.`,
        );
      return {
        ...this.file(path, withinLimit(writeTree(builder.tree, project.types), source.file, top)),
        source: source.file,
        format: format.name,
      };
    });
    this.locateRemarks();
    const builtIns = this.files.catalogueOf(new Map()).types;
    return [
      ...trees,
      ...this.nodeTypes.map(([path, document]) =>
        this.file(
          path,
          withinLimit(
            writeNodeTypes(document, builtIns),
            (job.palette ?? job.standIns.firstSource)!,
          ),
        ),
      ),
      ...[...job.scripts].map(([path, text]) => this.file(path, text)),
    ];
  }

  /** Says on which node each remark's element now is. */
  private locateRemarks(): void {
    const { remarks, trees } = this.job;
    const nodes = new Map<string, string>();
    for (const { tree, made, path } of trees) {
      for (const { id } of nodesOf(branchesOf(tree))) {
        const { line, column } = made.get(id)!.element;
        const place = `${path}:${line}:${column}`;
        if (!nodes.has(place)) nodes.set(place, id);
      }
    }
    remarks.forEach(
      (it, index) =>
        (remarks[index] = { ...it, node: nodes.get(`${it.tree}:${it.line}:${it.column}`) }),
    );
  }

  private file(path: string, text: string): NewFile {
    const { files } = this;
    return {
      path,
      text,
      state: !files.has(path) ? 'new' : files.text(path) === text ? 'unchanged' : 'replaces',
    };
  }
}
