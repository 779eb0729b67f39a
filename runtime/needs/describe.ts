import type { TeamNode, TeamParam } from '../document/node-types';
import type { TreeSource } from '../engine/api';
import { ARENA_NAMES } from '../nodes/arena-names';
import type { NodeParams } from '../nodes/custom';
import { needsOf, registryOf } from './needs';

/** For each type that a default in code implies, the narrower ones that a file may give instead. */
const NARROWER: Partial<Record<TeamParam['type'], readonly TeamParam['type'][]>> = {
  number: ['int'],
  text: ['choice', 'key', 'enum', 'tree'],
  vec2: ['list'],
  vec3: ['list'],
};

type WrittenNode = Omit<TeamNode, 'params'> & { readonly params?: readonly TeamParam[] };

/**
 * The text of a `*.nodes.json` file that describes the code which is registered with a `Library` or a
 * `Pack`. With the `previous` text of that file, what people wrote there is kept: titles, help, ranges,
 * stand-ins, and types that have no code. Types that other files describe are then left out.
 */
export function describeCode(source: TreeSource, previous?: string): string {
  const registry = registryOf(source);
  const file = previous?.trim() ? nodesFileIn(previous) : { format: 'espalier-nodes', version: 1 };
  const nodes = new Map(file.nodes?.map((node) => [node.type, node]));
  const elsewhere = previous === undefined ? undefined : needsOf(registry).descriptions;
  for (const [type, { kind, code }] of registry.code) {
    const before = nodes.get(type);
    // To describe one of the arena's types would put a stand-in in its place.
    if (!before && (ARENA_NAMES.includes(type) || elsewhere?.has(type))) continue;
    const params = code.params
      ? Object.entries(code.params).map(([name, value]) => {
          const known = before?.params?.find((param) => param.name === name);
          return paramOf(name, value, known);
        })
      : before?.params;
    nodes.set(type, { ...before, type, kind, params: params?.length ? params : undefined });
  }
  const text = JSON.stringify({ ...file, nodes: [...nodes.values()] }, null, 2);
  // As the editor saves it, a list of numbers stands on one line.
  const oneLine = (list: string) => `[${list.slice(1, -1).trim().split(/\s+/).join(' ')}]`;
  return `${text.replace(/\[\n[\s\d.,e+-]+\]/g, oneLine)}\n`;
}

function nodesFileIn(text: string): { format: string; version: number; nodes?: WrittenNode[] } {
  let why = '';
  try {
    const file = JSON.parse(text.replace(/^\uFEFF/, ''));
    if (file?.format === 'espalier-nodes') return file;
  } catch (error) {
    why = ` ${(error as Error).message}. It must be plain JSON, as espalier fmt makes it.`;
  }
  throw new TypeError(`The previous text is not that of a *.nodes.json file.${why}`);
}

function paramOf(name: string, value: NodeParams[string], known: TeamParam | undefined): TeamParam {
  const type = typeOf(value);
  if (!known || !(known.type === type || NARROWER[type]?.includes(known.type))) {
    const { title, help, comment } = known ?? {};
    return { name, type, title, help, default: value, comment };
  }
  // Empty text only holds the place of a key's name or an option, and each node names its own key.
  const isPlaceholder = known.type === 'key' || (value === '' && known.type !== 'text');
  return isPlaceholder ? known : { ...known, default: value };
}

function typeOf(value: NodeParams[string]): TeamParam['type'] {
  if (typeof value === 'object') return value.length === 2 ? 'vec2' : 'vec3';
  if (typeof value === 'string') return 'text';
  return typeof value === 'number' ? 'number' : 'bool';
}
