import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';

/** In milliseconds. It only ends a hang. */
const HANG = 15 * 60_000;

/** A line of the editor's progress. */
const PROGRESS = /^(\[ *(\d+%|DONE) \].*)?\n/gm;

export interface Ran {
  readonly status: number | null;
  /** All that it printed. */
  readonly said: string;
}

/** Keeps Godot's settings and `user://` inside the project, and away from the user's own. */
export function environmentFor(project: string): Record<string, string> {
  const home = join(project, '.home');
  return { ...process.env, XDG_CONFIG_HOME: home, XDG_DATA_HOME: home, XDG_CACHE_HOME: home };
}

export function runGodot(godot: string, project: string, args: string[], env = {}): Ran {
  const { status, stdout, stderr, error } = spawnSync(
    godot,
    ['--headless', '--path', project, ...args],
    {
      encoding: 'utf8',
      env: { ...environmentFor(project), ...env },
      maxBuffer: 1 << 30,
      timeout: HANG,
    },
  );
  if (error) throw error;
  return { status, said: stripVTControlCharacters(stdout).replace(PROGRESS, '') + stderr };
}

/** Godot's editor listens on two ports, which one that the user has open would hold. */
export async function editorPorts(): Promise<string[]> {
  const servers = [0, 1].map(() => createServer().listen(0, '127.0.0.1'));
  await Promise.all(servers.map((server) => once(server, 'listening')));
  const [language, debugging] = servers.map((it) => String((it.address() as AddressInfo).port));
  await Promise.all(servers.map((server) => once(server.close(), 'close')));
  return ['--lsp-port', language!, '--dap-port', debugging!];
}

/** Has Godot find a new project's classes, which a game needs to have been done once. */
export async function importProject(godot: string, project: string, env = {}): Promise<string> {
  // Without this list, the first import of a project with an extension aborts as it ends.
  mkdirSync(join(project, '.godot'), { recursive: true });
  const extension = 'res://addons/espalier/espalier.gdextension\n';
  writeFileSync(join(project, '.godot/extension_list.cfg'), extension);
  const { status, said } = runGodot(godot, project, ['--import', ...(await editorPorts())], env);
  if (status !== 0) throw new Error(`Godot could not import ${project}.\n${said}`);
  return said;
}
