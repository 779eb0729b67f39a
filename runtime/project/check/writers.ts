import { writtenByHand } from '../../compiler/warnings/keys';
import type { Declaring } from '../../document/key-set';
import { stringsIn } from '../../document/lua/names';
import { fileKind } from '../../document/paths';
import type { Signatures } from '../../document/signature';
import { traitsOf } from '../../document/traits';
import { attachedNodes, type TreeDocument } from '../../document/tree';
import { entriesOf, fileOf } from '../keys/calls';
import { visitNode } from '../keys/mentions';
import { PathIndex } from './path-index';
import type { ProjectFiles } from './project-files';

/** What to ask `Writers` for the scenes that have an entity or a team of this name. */
export const entityCalled = (name: string) => `\nentity\n${name}`;

/** Which files may write a key of a given name. No file is read until that is asked. */
export class Writers {
  private readonly byName = new PathIndex();
  private readonly byFile = new Map<string, ReadonlySet<string>>();
  private readonly stale = new Set<string>();

  constructor(private readonly files: ProjectFiles) {}

  forget(path: string): void {
    this.stale.add(path);
  }

  isWrittenOutside(name: string, path: string): boolean {
    this.refresh();
    return this.isKnownWrittenOutside(name, path);
  }

  /** Goes by the files as they were last read, and reads none. */
  isKnownWrittenOutside(name: string, path: string): boolean {
    return this.byName.other(name, path) !== undefined;
  }

  /** Reads again those of these files that have changed. Returns the names for which some answer may have. */
  refresh(paths: Iterable<string> = this.stale): string[] {
    const changed: string[] = [];
    for (const path of paths) {
      if (!this.stale.delete(path)) continue;
      const before = this.byFile.get(path) ?? new Set();
      const after = new Set(keysWrittenBy(this.files, path));
      for (const name of new Set([...before, ...after])) {
        if (before.has(name) === after.has(name)) continue;
        this.byName.mark(name, path, after.has(name));
        if (this.byName.get(name).size <= 2) changed.push(name);
      }
      if (after.size > 0) this.byFile.set(path, after);
      else this.byFile.delete(path);
    }
    return changed;
  }
}

const byHand = (names: string[]) => [...names, ...names.map(writtenByHand)];

function keysWrittenBy(files: ProjectFiles, path: string): string[] {
  switch (fileKind(path)) {
    case 'tree': {
      const tree = files.get('tree', path);
      return tree ? keysWrittenByTree(tree, files.catalogue().types) : [];
    }
    case 'keySet': {
      const set = files.get('keySet', path);
      return set ? keysWrittenByDeclarations(set) : [];
    }
    case 'script': {
      // A name may reach the blackboard through a table, so any string counts.
      return byHand(stringsIn(files.get('script', path) ?? '').map(({ text }) => text));
    }
    case 'scene': {
      const entities = files.get('scene', path)?.entities ?? [];
      return entities.flatMap(({ name, team, behaviourTree }) => [
        ...Object.keys(behaviourTree?.values ?? {}),
        ...[name, team ?? name].map(entityCalled),
      ]);
    }
    case 'scenario': {
      const inputs = files.get('scenario', path)?.inputs ?? [];
      return byHand(
        inputs.flatMap((input) =>
          input.type === 'set' ? input.key : input.type === 'send' ? input.event : [],
        ),
      );
    }
    default:
      return [];
  }
}

function keysWrittenByDeclarations({ events, values = {}, presets = [] }: Declaring): string[] {
  const written = [...events.map(({ set = {} }) => set), values, ...presets.map((it) => it.values)];
  return written.flatMap((each) => Object.keys(each));
}

/** What its nodes and events write, and what it hands to the trees that it calls. */
function keysWrittenByTree(tree: TreeDocument, signatures: Signatures): string[] {
  const names = keysWrittenByDeclarations(tree);
  let isCaller = false;
  for (const node of attachedNodes(tree)) {
    const signature = signatures.get(node.type);
    if (!signature) continue;
    visitNode(node, signature, ({ of, access, name }) => {
      if (of === 'key' && access !== 'read') names.push(name);
      return name;
    });
    for (const type of ['keyMap', 'keyValues'] as const) {
      for (const name of entriesOf(node, signature, type).keys()) names.push(name);
    }
    isCaller ||=
      traitsOf(signature).calls === 'dynamic' || fileOf(node, signature, 'tree') !== undefined;
  }
  const started = isCaller ? tree.keys.filter((key) => key.value !== undefined) : [];
  return [...names, ...started.map((key) => key.name)];
}
