import { checkScene } from '../../arena/check-scene';
import { checkScenario, sceneOf } from '../../arena/scenarios/check-scenario';
import { analyseTree, type Findings } from '../../compiler/analyse';
import { checkKeySet, checkTree } from '../../compiler/check';
import { writtenByHand } from '../../compiler/warnings/keys';
import { conflictProblems } from '../../document/conflicts';
import { locateProblems } from '../../document/json/locate';
import type { NodeTypesDocument } from '../../document/node-types';
import { fileKind, PROJECT_FILE, type FileKind } from '../../document/paths';
import type { Problem } from '../../document/problem';
import { isRuntimeTarget, type Target } from '../../document/project-file';
import { locateTreeProblems } from '../../document/tree-file';
import { checkScript } from '../../lua/check';
import { playsAsBuiltIn } from '../../nodes/team/specs';
import { bakeSettingProblems } from '../bake/setting';
import { visitScript } from '../index/in-script';
import { checkCast } from './cast';
import {
  missingTrees,
  pathKeysOf,
  pathsGivenInScenario,
  pathsGivenInScene,
  pathsGivenInTree,
} from './dynamic-trees';
import { needsLua } from './needs-lua';
import type { ProjectFiles } from './project-files';
import { entityCalled, type Writers } from './writers';

export interface FileCheck {
  /**
   * Only those from reading the file have their lines yet. Some may lie in the subtrees that it
   * calls.
   */
  readonly problems: readonly Problem[];
  /** The paths that the check asked for, whether or not they are there. */
  readonly uses: ReadonlySet<string>;
  /** The keys of which it asked whether another file writes them. */
  readonly asks: ReadonlySet<string>;
  /** Of a tree's problems, those that were found with it as the top tree. A caller may find otherwise. */
  readonly asTop: ReadonlySet<Problem>;
  /** The subtrees of a tree, at any depth. */
  readonly calls: ReadonlySet<string>;
  /** The trees that it runs from their top: as a scene does, or through a Dynamic Subtree. */
  readonly runs: ReadonlySet<string>;
}

/** What keeps a tree from being exported to a format. */
export type CheckTarget = (files: ProjectFiles, path: string, target: Target) => Problem[];

/** Checks one file of any kind against the rest of its project. */
export function checkFile(
  files: ProjectFiles,
  writers: Pick<Writers, 'isWrittenOutside'>,
  path: string,
  checkTarget?: CheckTarget,
): FileCheck {
  const kind = fileKind(path);
  const uses = new Set<string>();
  const asks = new Set<string>();
  const asTop = new Set<Problem>();
  const calls = new Set<string>();
  const runs = new Set<string>();
  const using =
    <Kind extends FileKind>(kind: Kind) =>
    (used: string) => {
      if (used !== path) uses.add(used);
      return files.get(kind, used);
    };
  const [tree, script, scene] = [using('tree'), using('script'), using('scene')];
  const hasScript = (used: string) => script(used) !== undefined;
  const context = { tree, keySet: using('keySet'), script, scene, hasScript };

  const runsTree = (run: string) => runs.add(run) && tree(run) !== undefined;
  const analysed = new Map<string, Findings | undefined>();
  function analyse(top: string): Findings | undefined {
    if (top && !analysed.has(top))
      analysed.set(top, analyseTree(top, context, files.catalogue().types).findings);
    return analysed.get(top);
  }
  const keysOf = (top: string) => pathKeysOf(analyse(top));
  const ask = (name: string) => asks.add(name) && writers.isWrittenOutside(name, path);

  function refusalsOfTarget(): Problem[] {
    const target = files.get('project', PROJECT_FILE)?.target;
    if (isRuntimeTarget(target))
      return needsLua(path, files.get('tree', path)!, files.catalogue().types, target);
    return target && checkTarget ? checkTarget(files, path, target) : [];
  }

  function check(): readonly Problem[] {
    if (!kind || files.get(kind, path) === undefined) return [];
    switch (kind) {
      case 'tree': {
        const { types, guides } = files.catalogue();
        const checked = checkTree(path, context, types, guides, ask);
        const { findings } = checked;
        const given = findings ? pathsGivenInTree(findings) : [];
        // The compiler knows of those that a key of the type `tree` is given.
        const told = new Set(checked.problems.map(placeOf));
        const missing = missingTrees(given, runsTree).filter((it) => !told.has(placeOf(it)));
        const problems = [...checked.problems, ...missing];
        for (const problem of problems) asTop.add(problem);
        for (const { file } of findings?.outline.scopes ?? []) if (file !== path) calls.add(file);
        // A node that has a problem already does not get a second one.
        const atFault = new Set(
          problems.flatMap((it) => (it.severity === 'error' && it.file === path && it.node) || []),
        );
        return [...problems, ...refusalsOfTarget().filter(({ node }) => !atFault.has(node ?? ''))];
      }
      case 'keySet':
        return checkKeySet(path, context, files.catalogue().types);
      case 'nodeTypes':
        return [
          ...files.catalogue().problems.filter((problem) => problem.file === path),
          ...missingScripts(path, files.get(kind, path)!, context.hasScript),
        ];
      case 'scene': {
        const document = files.get(kind, path)!;
        for (const { behaviourTree } of document.entities) runs.add(behaviourTree?.tree ?? '');
        const given = pathsGivenInScene(path, document, keysOf);
        const ofCast = checkCast(path, document, {
          guides: files.catalogue().guides,
          analyse,
          script,
          isWrittenByHand: (key) => ask(writtenByHand(key)),
          isInAnotherScene: (name) => ask(entityCalled(name)),
        });
        return [
          ...checkScene(path, document, context),
          ...missingTrees(given, runsTree),
          ...ofCast,
        ];
      }
      case 'scenario': {
        const document = files.get(kind, path)!;
        const stage = sceneOf(document, context);
        runs.add(document.scene ?? '');
        const given = stage ? pathsGivenInScenario(path, document, stage, keysOf) : [];
        return [...checkScenario(path, document, context), ...missingTrees(given, runsTree)];
      }
      case 'script':
        return [
          ...checkScript(path, files.get(kind, path)!),
          ...missingModules(path, files.get(kind, path)!, context.hasScript),
        ];
      case 'project':
        return bakeSettingProblems(path, files.get(kind, path)!);
    }
  }

  // The compiler reports those of a tree or a key set.
  const isCompiled = kind === 'tree' || kind === 'keySet';
  const conflicts = kind && !isCompiled ? conflictProblems(path, files.get(kind, path)) : [];
  const problems = [...files.readingProblems(path), ...conflicts, ...check()];
  return { problems, uses, asks, asTop, calls, runs };
}

const placeOf = ({ code, file, node, path }: Problem) => JSON.stringify([code, file, node, path]);

function missingScripts(
  file: string,
  { nodes }: NodeTypesDocument,
  hasScript: (path: string) => boolean,
): Problem[] {
  return nodes.flatMap(({ script, kind }, index) => {
    if (!script || playsAsBuiltIn(kind) || hasScript(script)) return [];
    return {
      severity: 'error',
      code: 'missing-script',
      file,
      path: ['nodes', index, 'script'],
      message: `The script "${script}" is missing or cannot be read.`,
      remedy: 'Create it, or choose another. Paths start at the project folder.',
    } satisfies Problem;
  });
}

/** Only a warning, since the script may never come to that line. */
function missingModules(
  file: string,
  text: string,
  hasScript: (path: string) => boolean,
): Problem[] {
  const problems: Problem[] = [];
  visitScript(text, file, hasScript, ({ name, required, line, column }) => {
    if (required === undefined || hasScript(name)) return;
    problems.push({
      severity: 'warning',
      code: 'missing-module',
      file,
      line,
      column,
      message: `The required script "${name}" is missing or cannot be read.`,
      remedy:
        "Create it, or mend the name. require looks in the project folder, then in this script's.",
    });
  });
  return problems;
}

/** Gives problems of any files their lines and columns, and orders them by place. */
export function locateInProject(files: ProjectFiles, problems: readonly Problem[]): Problem[] {
  const byFile = new Map<string, Problem[]>();
  for (const problem of problems) {
    if (!byFile.has(problem.file)) byFile.set(problem.file, []);
    byFile.get(problem.file)!.push(problem);
  }
  return [...byFile.keys()].sort().flatMap((file) => {
    const [own, tree] = [byFile.get(file)!, files.get('tree', file)];
    const kind = fileKind(file);
    const text = kind && kind !== 'script' && files.get(kind, file) ? files.text(file)! : '';
    const located = tree ? locateTreeProblems(text, tree, own) : locateProblems(text, own);
    return located.sort((a, b) => a.line! - b.line! || a.column! - b.column!);
  });
}
