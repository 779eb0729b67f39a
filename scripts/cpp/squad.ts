import { join } from 'node:path';
import { SQUAD } from '../examples/projects';
import { driveSquad } from '../examples/squad';
import { buildProgram } from './build';
import { squadProject } from './projects';

/** Starts the example game with no window. It dials this port, and takes a step only when told. */
export function startSquad(port: number) {
  const { pack, flags } = squadProject();
  const sources = ['field', 'nodes', 'squad'].map((name) => join(SQUAD, `cpp/${name}.cpp`));
  const program = buildProgram(['tests/squad.cpp', ...sources], [], flags);
  return driveSquad(program, [], pack, port);
}
