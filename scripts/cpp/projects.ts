// The projects that the C++ tests are built on, as the built command bakes them: npm run build:cli
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { includeFlag } from './build';

export const SQUAD = resolve('examples/squad');

function espalier(...args: string[]): void {
  execFileSync(process.execPath, ['out/cli/index.js', ...args], { stdio: ['ignore', 'ignore', 2] });
}

/** A project's header and pack. It is a folder, or files of JSON by name. */
export function bake(project: string | Record<string, object>, namespace = 'ai') {
  const scratch = mkdtempSync(join(tmpdir(), 'espalier-cpp-'));
  try {
    const folder = typeof project === 'string' ? project : scratch;
    for (const [name, json] of Object.entries(folder === scratch ? project : {}))
      writeFileSync(join(scratch, name), JSON.stringify(json));
    const [header, pack] = [join(scratch, 'ai.h'), join(scratch, 'ai.pack')];
    espalier('types', folder, '--lang', 'cpp', '--namespace', namespace, '--out', header);
    espalier('bake', folder, '--out', pack);
    return { header: readFileSync(header, 'utf8'), pack: new Uint8Array(readFileSync(pack)) };
  } finally {
    rmSync(scratch, { recursive: true });
  }
}

/** The pack, and the flags by which the example's sources find their headers. */
export function squadProject() {
  const { header, pack } = bake(join(SQUAD, 'ai'));
  return { pack, flags: [includeFlag('ai.h', header), `-I${SQUAD}/cpp`] };
}

const ODD = 'it\'s "*/ /* ??/ \\ \u2028\n#error \0 é日\\';

// prettier-ignore
const ODD_NAMES = [
  'class', 'NULL', 'errno', 'assert', 'linux', 'std', 'espalier', 'keys', 'params', 'from', 'from_', 'EOF',
  'e o f', 'lastSeen', 'last_seen', 'LastSeen', '2nd', '__', '-', 'größe', '体力', 'options_of', ODD,
];

/** Each kind of name, at its worst, and each type of key and parameter. tests/typed.cpp uses them. */
const ODD_PROJECT = {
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
      ...['keys', 'NULL', 'std'].map((name) => ({ name, options: [name] })),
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

/** The packs and the flags for tests/typed.cpp. */
export function typedProjects() {
  const [odd, depot] = [bake(ODD_PROJECT, 'game::odd'), bake('assets/sample', 'depot')];
  const structs = Array.from(depot.header.matchAll(/^struct (\w+)/gm), ([, it]) => `EACH(${it})`);
  const headers = `${odd.header}${depot.header}#define DEPOT_PARAMS(EACH) ${structs.join(' ')}\n`;
  return {
    input: { odd: odd.pack, depot: depot.pack, ODD },
    flag: includeFlag('projects.h', headers),
  };
}
