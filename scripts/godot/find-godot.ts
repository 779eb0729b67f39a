import { execFileSync, spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { CACHE } from './cache';

/** Debian sid's Godot, unpacked with the libraries that it needs. */
const UNPACKED = join(CACHE, 'godot-sid');

/** Sid's programs need its newer C library, and so its own loader. */
const LAUNCHER = `#!/bin/sh
R="$(dirname "$0")"
L="$R/usr/lib/x86_64-linux-gnu"
exec "$L/ld-linux-x86-64.so.2" --library-path "$L:$L/pulseaudio:/usr/lib/x86_64-linux-gnu" "$R/usr/bin/godot" "$@"
`;

function isGodot4(program: string): boolean {
  return /^4\./m.test(spawnSync(program, ['--version'], { encoding: 'utf8' }).stdout ?? '');
}

/** The path of a runnable Godot 4: `GODOT`, else one on the PATH, else Debian's, fetched if need be. */
export function findGodot(): string {
  const named = process.env.GODOT;
  if (named && !isGodot4(named)) throw new Error(`GODOT is ${named}, which is not Godot 4.`);
  const found = named || ['godot', 'godot4'].find(isGodot4);
  if (found) return found;
  if (!fs.existsSync(UNPACKED)) fetchFromDebian();
  return join(UNPACKED, 'godot');
}

/** The export template of the Godot that was fetched, and what it runs on. Any other has its own. */
export function debianTemplate(godot: string): { template: string; libraries: string } | undefined {
  if (!godot.startsWith(UNPACKED)) return undefined;
  return {
    template: join(UNPACKED, 'usr/bin/godot-template-release'),
    libraries: join(UNPACKED, 'usr/lib/x86_64-linux-gnu'),
  };
}

/** The Debian mirror that this machine's apt is set to. */
function debianMirror(): string | undefined {
  const ask = ['indextargets', '--no-release-info', '--format', '$(REPO_URI)'];
  const { stdout } = spawnSync('apt-get', ask, { encoding: 'utf8' });
  return (stdout ?? '').split('\n').find((address) => /\/debian\/?$/.test(address));
}

/** Debian's releases lack Godot 4. Sid's is fetched by an apt with folders of its own, and is not installed. */
function fetchFromDebian(): void {
  const mirror = process.arch === 'x64' ? debianMirror() : undefined;
  if (!mirror) throw new Error('Godot 4 was not found. Put it on the PATH, or name it in GODOT.');
  console.error('Godot 4 was not found. Taking it from Debian sid…');
  fs.mkdirSync(CACHE, { recursive: true });
  const work = fs.mkdtempSync(`${UNPACKED}.`);
  try {
    const root = join(work, 'root');
    for (const archive of download(mirror, work)) execFileSync('dpkg-deb', ['-x', archive, root]);
    fs.writeFileSync(join(root, 'godot'), LAUNCHER, { mode: 0o755 });
    // Another run may have got there first.
    if (!fs.existsSync(UNPACKED)) fs.renameSync(root, UNPACKED);
  } finally {
    fs.rmSync(work, { recursive: true, force: true });
  }
}

function download(mirror: string, work: string): string[] {
  const archives = join(work, 'cache/archives');
  fs.mkdirSync(join(archives, 'partial'), { recursive: true });
  fs.mkdirSync(join(work, 'state/lists/partial'), { recursive: true });
  fs.writeFileSync(join(work, 'status'), '');
  fs.writeFileSync(join(work, 'sources.list'), `deb ${mirror} sid main\n`);
  fs.writeFileSync(
    join(work, 'apt.conf'),
    `Dir::State "${work}/state"; Dir::State::status "${work}/status"; Dir::Cache "${work}/cache";
     Dir::Etc::sourcelist "${work}/sources.list"; Dir::Etc::sourceparts "-";
     #clear APT::Update::Post-Invoke;
     #clear APT::Update::Post-Invoke-Success;\n`,
  );
  const apt = (...args: string[]) =>
    execFileSync('apt-get', ['-qq', '-c', join(work, 'apt.conf'), ...args], {
      stdio: ['ignore', 2, 2],
    });
  apt('update');
  apt('install', '--download-only', '--no-install-recommends', 'godot', 'godot-template-release');
  const names = fs.readdirSync(archives).filter((name) => name.endsWith('.deb'));
  return names.map((name) => join(archives, name));
}
