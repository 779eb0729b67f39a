import { join } from 'node:path';
import { bake, SQUAD } from '../examples/projects';
import { driveSquad } from '../examples/squad';
import { programCall } from './build';
import { compile, library, PROGRAMS, sourcesIn } from './compile';

/** Starts the example game with no terminal. It dials this port, and takes a step only when told. */
export function startSquad(port: number) {
  const { types, pack } = bake(join(SQUAD, 'ai'), 'Ai.cs');
  const program = compile('Squad', {
    sources: [...sourcesIn(join(SQUAD, 'csharp')), join(PROGRAMS, 'DriveSquad.cs')],
    generated: [types],
    references: [library()],
    flags: ['-nullable:enable', '-main:Squad.DriveSquad'],
    isProgram: true,
  });
  return driveSquad(...programCall(program), pack, port);
}
