import * as fs from 'node:fs';
import { join } from 'node:path';
import type { Played, Runner } from '../conform/engines';
import { copy } from '../setup/copy.js';
import { inScratchFolder } from '../setup/scratch';
import { ADDON, assembleAddon } from './assemble';
import { CACHE, digest } from './cache';
import { findGodot } from './find-godot';
import { buildNative, GODOT } from './native';
import { environmentFor, importProject, runGodot } from './run';
import { decodeVariant, encodeVariant } from './variants';

/** As a whole trace writes a number that JSON lacks. */
const spelt = (number: number) =>
  Object.is(number, -0) ? '-0' : Number.isFinite(number) ? number : String(number);

/** The Godot project that plays jobs. It is kept, since importing takes longer than most runs. */
async function playerProject(godot: string): Promise<string> {
  const [source, target] = [join(GODOT, 'conform'), { flavour: 'debug' } as const];
  const name = digest([godot, buildNative(target)], [source, ADDON]);
  const project = join(CACHE, `godot-conform-${name}`);
  if (fs.existsSync(project)) return project;
  const draft = fs.mkdtempSync(`${project}.`);
  try {
    copy(source, draft);
    assembleAddon(draft, [target]);
    await importProject(godot, draft);
    if (!fs.existsSync(project)) fs.renameSync(draft, project);
  } finally {
    fs.rmSync(draft, { recursive: true, force: true });
  }
  return project;
}

export const playInGodot: Runner = async (jobs) => {
  const godot = findGodot();
  const project = await playerProject(godot);
  return inScratchFolder((folder) => {
    const [input, output] = [join(folder, 'jobs'), join(folder, 'results')];
    fs.writeFileSync(input, encodeVariant(jobs));
    const args = ['-s', 'conform.gd', '--quit-after', '2', '--', input, output];
    const { status, said } = runGodot(godot, project, args, environmentFor(folder));
    const results = status === 0 && fs.existsSync(output) && fs.readFileSync(output);
    const played = results ? (decodeVariant(results, spelt) as Played[]) : [];
    if (played.length !== jobs.length || played.some((it) => !it?.trace))
      throw new Error(`Godot did not play every job.\n${said}`);
    return played;
  });
};
