// The projects that the tests of generated types and of the example games are built on.
// They use the built command: npm run build:cli
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { inScratchFolder } from '../setup/scratch';

export const SQUAD = resolve('examples/squad');

function espalier(...args: string[]): void {
  execFileSync(process.execPath, ['out/cli/index.js', ...args], { stdio: ['ignore', 'ignore', 2] });
}

/** A project's pack, and its types as a file of this name has them. It is a folder, or files of JSON by name. */
export function bake(project: string | Record<string, object>, file: string, namespace?: string) {
  return inScratchFolder((scratch) => {
    const folder = typeof project === 'string' ? project : scratch;
    for (const [name, json] of Object.entries(folder === scratch ? project : {}))
      writeFileSync(join(scratch, name), JSON.stringify(json));
    const [types, pack] = [join(scratch, file), join(scratch, 'ai.pack')];
    espalier('types', folder, '--out', types, ...(namespace ? ['--namespace', namespace] : []));
    espalier('bake', folder, '--out', pack);
    return { types: readFileSync(types, 'utf8'), pack: new Uint8Array(readFileSync(pack)) };
  });
}

export const ODD = 'it\'s "*/ /* ??/ \\ \u2028\n#error \0 é日\\';

// prettier-ignore
const ODD_NAMES = [
  'class', 'NULL', 'errno', 'assert', 'linux', 'std', 'espalier', 'keys', 'params', 'from', 'from_', 'EOF',
  'e o f', 'lastSeen', 'last_seen', 'LastSeen', '2nd', '__', '-', 'größe', '体力', 'options_of', ODD,
  'given', 'ToString', 'Equals', 'ShootParams', 'Events', 'Presets', 'Nodes', 'value__', '</summary> & \ufffe',
];

/** Each kind of name, at its worst, and each type of key and parameter. The C++ and the C# tests use them. */
export const ODD_PROJECT = {
  'espalier.json': { format: 'espalier-project', version: 1 },
  'game.nodes.json': {
    format: 'espalier-nodes',
    version: 2,
    nodes: [
      {
        type: 'Shoot',
        kind: 'task',
        help: ODD,
        params: [
          { name: 'at', type: 'key', accepts: ['entity'] },
          { name: 'rounds', type: 'int', default: 1 },
          { name: 'fire mode', type: 'choice', options: [ODD, 'single'] },
          { name: 'mood', type: 'enum', of: 'Mood', default: 'Angry' },
          { name: 'moods', type: 'list', of: 'Mood' },
          { name: 'route', type: 'list', of: 'vec2' },
          { name: 'offset', type: 'vec2', optional: true },
          { name: 'aim', type: 'vec3', optional: true },
          { name: 'then', type: 'tree', default: 'main.bt.json' },
          { name: 'Shoot', type: 'bool' },
          ...ODD_NAMES.map((name) => ({ name, type: 'text', default: name, help: name })),
        ],
      },
      ...ODD_NAMES.map((type) => ({ type, kind: 'task', params: [{ name: type, type: 'bool' }] })),
    ],
  },
  'main.bt.json': {
    format: 'espalier-tree',
    version: 2,
    enums: [
      { name: 'Mood', options: ['Calm', 'Angry', 'ERROR', 'EOF', 'class'], comment: ODD },
      ...['keys', 'NULL', 'std', 'Number', 'System', 'Espalier', 'ShootParams', 'ToString'].map(
        (name) => ({ name, options: [name] }),
      ),
    ],
    keys: [
      ...['bool', 'int', 'float', 'double', 'string', 'vec2', 'vec3', 'entity', 'tree'].map(
        (type) => ({ name: `a ${type}`, type }),
      ),
      { name: 'mood', type: 'enum', of: 'Mood' },
      ...['Mood', 'string', 'entity', 'vec3', 'bool', 'int'].map((of) => {
        return { name: `${of} list`, type: 'list', of };
      }),
      ...ODD_NAMES.map((name, value) => ({ name, type: 'int', value, comment: name })),
    ],
    presets: ODD_NAMES.map((name) => ({ name, values: {} })),
    events: ODD_NAMES.map((name) => ({ name, set: { mood: 'Mood.Angry' } })),
    root: {
      type: 'Shoot',
      params: { at: 'a entity', moods: ['Angry', 'Calm'], route: [[1, 2]], aim: [1, 2, 3] },
    },
  },
  'new.bt.json': {
    format: 'espalier-tree',
    version: 2,
    // Another order of options, and another type for a key.
    enums: [{ name: 'Mood', options: ['Angry', 'Calm'] }],
    keys: [
      { name: 'mood', type: 'enum', of: 'Mood' },
      { name: 'class', type: 'string' },
    ],
    root: { type: 'EmitSignal', params: { signal: ODD } },
  },
};
