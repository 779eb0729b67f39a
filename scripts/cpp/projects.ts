// The headers and packs that the C++ tests are built on.
import { join } from 'node:path';
import { bake, ODD, ODD_PROJECT, SQUAD } from '../examples/projects';
import { includeFlag } from './build';

/** The pack, and the flags by which the example's sources find their headers. */
export function squadProject() {
  const { types, pack } = bake(join(SQUAD, 'ai'), 'ai.h');
  return { pack, flags: [includeFlag('ai.h', types), `-I${SQUAD}/cpp`] };
}

/** The packs and the flags for tests/typed.cpp. */
export function typedProjects() {
  const [odd, depot] = [
    bake(ODD_PROJECT, 'ai.h', 'game::odd'),
    bake('assets/sample', 'ai.h', 'depot'),
  ];
  const structs = Array.from(depot.types.matchAll(/^struct (\w+)/gm), ([, it]) => `EACH(${it})`);
  const headers = `${odd.types}${depot.types}#define DEPOT_PARAMS(EACH) ${structs.join(' ')}\n`;
  return {
    input: { odd: odd.pack, depot: depot.pack, ODD },
    flag: includeFlag('projects.h', headers),
  };
}
