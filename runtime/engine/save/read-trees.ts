import type { Value } from '../../expression/values';
import type { Data } from '../../pack/verify-data';
import { packedNodes } from '../../pack/walk';
import type { Edition } from '../edition';
import { KeyTable } from '../key-table';
import { NO_PRESETS } from '../presets';
import { newStarts, type NewStart } from '../starts';
import type { Node, Template } from '../template';
import { namesOf } from './format';

/** One of a save's trees, as the game has it now. */
export interface FoundTree {
  /** Undefined for a dynamic subtree that can no longer run where it did. */
  readonly template: Template | undefined;
  /** Undefined if the tree is exactly the one that was saved. */
  readonly outcome: 'tuned' | 'swapped' | 'missing' | undefined;
  readonly above: FoundTree | undefined;
  readonly presets: readonly string[];
  /**
   * If the tree is tuned: the keys whose starting values have changed, and the observers whose
   * tests have.
   */
  readonly starts: readonly NewStart[];
  readonly retests: ReadonlySet<Node>;
}

export function fits({ outcome }: FoundTree): boolean {
  return !outcome || outcome === 'tuned';
}

export function findTrees(saved: Data, edition: Edition): FoundTree[] {
  const found: FoundTree[] = [];
  const topAt = (path: string) => (edition.has(path) ? edition.tree(path) : emptyTree(path));
  for (const tree of saved.list()) {
    const path = tree.get('path').text();
    const above = found[tree.maybe('above')?.index(found.length) ?? -1];
    const template = above ? nestedAt(path, above, tree.get('caller')) : topAt(path);
    const [hash, shape] = [tree.get('hash').text(), tree.get('shape').text()];
    const packed = template?.packed;
    let outcome: FoundTree['outcome'] = packed?.shape === '' ? 'missing' : 'swapped';
    if (shape && packed?.shape === shape) outcome = packed.hash === hash ? undefined : 'tuned';
    const names = tree.maybe('presets')?.list();
    const presets = names?.map((name) => name.text()) ?? NO_PRESETS;
    const retests = new Set<Node>();
    let starts: NewStart[] = [];
    if (template && outcome === 'tuned') {
      const before = (name: string) => tree.get('starts').get(name).value as Value | undefined;
      starts = newStarts(template, presets, before);
      const { addresses } = namesOf(template);
      packedNodes(template.packed.root).forEach(({ test }, i) => {
        if (test !== tree.get('tests').get(addresses[i]!).value) retests.add(template.nodes[i]!);
      });
    }
    found.push({ template, outcome, above, presets, starts, retests });
  }
  return found;
}

function nestedAt(path: string, above: FoundTree, address: Data): Template | undefined {
  if (!fits(above)) return undefined;
  const template = above.template!;
  const caller = template.nodes[namesOf(template).addresses.indexOf(address.text())];
  address.must(caller?.nests, 'the address of a Dynamic Subtree');
  const index = template.nest(caller!, path);
  return typeof index === 'number' ? template.nested[index] : undefined;
}

/** Stands for a tree that is gone, so that its agents keep their keys until the game gives them another. */
function emptyTree(path: string): Template {
  const parts = { path, restarts: false, keys: [] };
  return {
    ...parts,
    packed: { ...parts, hash: '', shape: '', events: [], calls: [] },
    gameTypes: new Map(),
    nodes: [],
    blockBytes: 8,
    polls: false,
    table: new KeyTable(),
    presets: [],
    presetWrites: new Map(),
    events: new Map(),
    releasing: [],
    nested: [],
    holders: { any: false },
    host: undefined,
    nest: () => 0,
  };
}
