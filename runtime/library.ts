import { compileTree, type Sources } from './compiler/compile';
import type { Loaded } from './document/json/load';
import type { KeySetDocument } from './document/key-set';
import { loadKeySet } from './document/key-set-format';
import { loadTree } from './document/load-tree';
import { loadNodeTypes, type NodeTypesDocument } from './document/node-types';
import { fileKind, normalisePath } from './document/paths';
import { formatProblem, hasErrors, ProblemError, type Problem } from './document/problem';
import { nearMiss } from './document/spelling';
import type { TreeDocument } from './document/tree';
import type { TreeAt } from './engine/api';
import { Edition } from './engine/edition';
import type { TreePath } from './engine/names';
import type { Template } from './engine/template';
import { GameCodeRegistry } from './game-code';
import { BUILT_IN_TYPES } from './nodes/built-in';
import { customType, signatureFor } from './nodes/custom';
import type { NodeType, NodeTypes } from './nodes/node-type';
import { isTaken } from './nodes/team/check';
import { playsAsBuiltIn } from './nodes/team/specs';
import { teamTypes } from './nodes/team/types';

declare const console: { warn(message: string): void };

/** A game's files and code, from which it compiles trees. */
export class Library extends GameCodeRegistry {
  /** @internal */
  readonly trees = new Map<string, TreeDocument>();
  /** @internal */
  readonly keySets = new Map<string, KeySetDocument>();
  /** @internal */
  readonly nodeFiles = new Map<string, NodeTypesDocument>();
  private readonly scriptTexts = new Map<string, string>();
  /** What compiled trees read, which must not change under them. */
  private snapshot: Snapshot | undefined;
  /** The scripts that have been loaded since the latest `compile` with Lua. */
  private readonly unchecked = new Set<string>();
  private readonly warned = new Set<string>();

  /** The Lua scripts that have been loaded, by path. */
  get scripts(): ReadonlyMap<string, string> {
    return this.scriptTexts;
  }

  /**
   * Adds or replaces a `*.bt.json`, `*.keys.json`, `*.nodes.json` or `*.lua` file, as text or as parsed JSON,
   * under its path from the project folder. Throws a `ProblemError` if it cannot be read.
   */
  load(path: string, content: string | object): this {
    const file = normalisePath(path) ?? '';
    const kind = fileKind(file);
    if (
      ArrayBuffer.isView(content) ||
      content instanceof ArrayBuffer ||
      content instanceof Promise
    ) {
      const given = content instanceof Promise ? 'a promise' : 'bytes';
      throw refusal(
        path,
        'not-text',
        `This was given as ${given}.`,
        'Read the file as UTF-8 text first.',
      );
    }
    if (kind === 'tree') this.trees.set(file, documentOf(file, content, loadTree));
    else if (kind === 'keySet') this.keySets.set(file, documentOf(file, content, loadKeySet));
    else if (kind === 'nodeTypes')
      this.nodeFiles.set(file, documentOf(file, content, loadNodeTypes));
    else if (kind === 'script' && typeof content === 'string') {
      this.scriptTexts.set(file, content);
      this.unchecked.add(file);
    } else {
      const remedy =
        'Give a *.bt.json, *.keys.json, *.nodes.json or the text of a *.lua file, by its path from the project folder.';
      throw refusal(path, 'unknown-file', 'A library cannot load this.', remedy);
    }
    return this.changed();
  }

  /**
   * Compiles a tree from what is loaded now, dynamic subtrees included. Throws a `ProblemError` that
   * lists every error. A stand-in, or a script that Lua cannot read, is told of once on the console.
   */
  compile<Path extends TreePath>(path: Path): TreeAt<Path> {
    const template = this.edition().tree(normalisePath(path) ?? path);
    const lua = this.plugins.at(-1);
    for (const script of lua ? this.unchecked : []) {
      this.unchecked.delete(script);
      const [problem] = lua!.checkScript(script, this.scriptTexts.get(script)!);
      if (problem) console.warn(`Espalier: ${formatProblem(problem)}`);
    }
    return template;
  }

  /** @internal */
  edition(): Edition {
    return (this.snapshot ??= this.takeSnapshot());
  }

  /** @internal */
  protected changed(): this {
    this.snapshot = undefined;
    return this;
  }

  /** Says so when a tree first links the stand-in, which for a dynamic subtree is in play. */
  private announced(standIn: NodeType, spareCode: readonly string[]): NodeType {
    const { type, kind } = standIn;
    const build: NodeType['build'] = (args, site) => {
      if (!this.warned.has(type)) {
        this.warned.add(type);
        const meant = nearMiss(type, spareCode);
        const hint = meant ? ` Is "${meant}" meant for it?` : '';
        console.warn(
          `Espalier: The game has no code for the ${kind} "${type}", so its stand-in runs.${hint}`,
        );
      }
      return standIn.build(args, site) as never;
    };
    return { ...standIn, build } as NodeType;
  }

  private takeSnapshot() {
    const [trees, scripts] = [new Map(this.trees), new Map(this.scriptTexts)];
    const keySets = new Map(this.keySets);
    const builtIn = [...BUILT_IN_TYPES, ...this.plugins.flatMap((plugin) => plugin.nodes)];
    const types = new Map(builtIn.map((type) => [type.type, type]));
    const scripted = this.plugins.at(-1)?.scripted;
    const team = teamTypes(this.nodeFiles, types, { code: this.code, scripted });
    if (hasErrors(team.problems)) throw errorsIn(team.problems);
    const spare = [...this.code.keys()].filter((name) => !team.types.has(name));
    for (const [name, type] of team.types) {
      const { kind, script } = team.definitions.get(name)!;
      const standsIn = !playsAsBuiltIn(kind) && !script && !this.code.has(name);
      types.set(name, standsIn ? this.announced(type, spare) : type);
    }
    for (const [type, game] of this.code) {
      if (!team.types.has(type) && !isTaken(type, types))
        types.set(type, customType(signatureFor(type, game), game, !game.code.params));
    }
    return new Snapshot(this, scripts, types, {
      tree: (path) => trees.get(path),
      keySet: (path) => keySets.get(path),
      script: (path) => scripts.get(path),
    });
  }
}

class Snapshot extends Edition {
  constructor(
    library: Library,
    scripts: ReadonlyMap<string, string>,
    private readonly types: NodeTypes,
    private readonly sources: Sources,
  ) {
    super(library, scripts);
  }

  has(path: string): boolean {
    return this.sources.tree(path) !== undefined;
  }

  protected link(path: string): Template {
    const { template, problems } = compileTree(path, this.sources, this.types);
    if (!template) throw errorsIn(problems.map(forAGame));
    return template;
  }
}

function documentOf<T>(
  file: string,
  content: string | object,
  load: (file: string, json: unknown) => Loaded<T>,
): T {
  const { document, problems } = load(
    file,
    typeof content === 'string' ? parse(file, content) : content,
  );
  if (!document) throw errorsIn(problems);
  return document;
}

function parse(file: string, text: string): unknown {
  try {
    return JSON.parse(text.replace(/^\uFEFF/, ''));
  } catch (error) {
    const remedy =
      'A game reads plain JSON only. Saving the file in Espalier, or espalier fmt, makes it so.';
    throw refusal(file, 'bad-json', `${(error as Error).message}.`, remedy);
  }
}

/** The editor's advice, to describe the type in a file, would only give a game a stand-in. */
function forAGame(problem: Problem): Problem {
  if (problem.code !== 'unknown-type' || problem.remedy.endsWith('?')) return problem;
  const remedy =
    "Register its code with action, condition or service. For a script, use luaNodes; for a team's composite or decorator, load its *.nodes.json file.";
  return { ...problem, remedy };
}

function errorsIn(problems: readonly Problem[]): ProblemError {
  return new ProblemError(problems.filter((problem) => problem.severity === 'error'));
}

function refusal(file: string, code: string, message: string, remedy: string): ProblemError {
  return new ProblemError([{ severity: 'error', code, file, message, remedy }]);
}
