import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { decode, encode } from '../../runtime/pack/cbor';
import { inScratchFolder } from '../setup/scratch';

/** Runs a port's program on a file of CBOR, and gives what it wrote to another. */
export function runOn([program, args]: [string, string[]], input: unknown): unknown {
  return inScratchFolder((folder) => {
    const files = [join(folder, 'input'), join(folder, 'output')] as const;
    writeFileSync(files[0], encode(input));
    execFileSync(program, [...args, ...files], { stdio: ['ignore', 2, 2] });
    return decode(new Uint8Array(readFileSync(files[1])));
  });
}
