import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { app } from 'electron';
import { z } from 'zod';
import { writeAtomically } from '../files/atomic-write';
import { Queue } from '../files/queue';
import type { ProjectName } from '../ipc/contract';

const MOST_RECENT = 8;

const windowState = z.object({
  bounds: z.object({ x: z.int(), y: z.int(), width: z.int(), height: z.int() }),
  maximised: z.boolean(),
});

/** Whatever is missing or damaged falls back to its default. */
const schema = z.object({
  theme: z.enum(['system', 'light', 'dark']).catch('system'),
  recent: z.array(z.string()).catch([]),
  /** By the project's folder, so that none runs in a project for which the user did not set it. */
  checkOutCommands: z.record(z.string(), z.string()).catch({}),
  windows: z
    .object({ editor: windowState, debugger: windowState, manual: windowState })
    .partial()
    .catch({}),
});

type Settings = z.infer<typeof schema>;

const file = () => join(app.getPath('userData'), 'settings.json');
const writes = new Queue();
let current: Settings | undefined;

export function settings(): Settings {
  try {
    current ??= schema.parse(JSON.parse(readFileSync(file(), 'utf8')));
  } catch {
    current = schema.parse({});
  }
  return current;
}

/** A setting that cannot be stored still holds until the app ends. */
export function updateSettings(changes: Partial<Settings>): Promise<void> {
  current = { ...settings(), ...changes };
  return writes
    .add(() => writeAtomically(file(), JSON.stringify(current, null, 2)))
    .catch(console.error);
}

export function settingsStored(): Promise<void> {
  return writes.idle();
}

export function nameProject(root: string): ProjectName {
  return { root, name: basename(root) || root };
}

export function recentProjects(): ProjectName[] {
  return settings().recent.map(nameProject);
}

export function addRecent(root: string): Promise<void> {
  const others = settings().recent.filter((other) => other !== root);
  return updateSettings({ recent: [root, ...others].slice(0, MOST_RECENT) });
}

export function forgetRecent(root: string): Promise<void> {
  return updateSettings({ recent: settings().recent.filter((other) => other !== root) });
}
