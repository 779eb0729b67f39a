// Unity ignores any file or folder of a package that has no .meta beside it.
// `node scripts/unity/metas.js` writes those that are missing, and removes those whose file has gone.
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { extname, join } from 'node:path';
import { ROOT } from '../setup/run.js';

export const PACKAGE = join(ROOT, 'engines/unity');

const IMPORTERS = {
  '.asmdef': 'AssemblyDefinitionImporter',
  '.cs': 'MonoImporter',
  '.json': 'TextScriptImporter',
  '.md': 'TextScriptImporter',
  '.pack': 'ScriptedImporter',
};

/** The paths in a package that need a .meta, and those that have one. Unity hides names that end in ~. */
function listing(folder) {
  const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .map((path) => path.replaceAll('\\', '/'))
    .filter((path) => !/(^|\/)\.|~$/.test(path))
    .sort();
  return {
    assets: paths.filter((path) => !path.endsWith('.meta')),
    described: paths.flatMap((path) => path.match(/.*(?=\.meta$)/) ?? []),
  };
}

/** Scenes refer to a file by its guid, so one that exists is never changed. Move a file with its .meta. */
function guidOf(folder, path) {
  const meta = join(folder, `${path}.meta`);
  const known = existsSync(meta) && readFileSync(meta, 'utf8').match(/^guid: ([\da-f]{32})$/m);
  return known ? known[1] : createHash('md5').update(`espalier/${path}`).digest('hex');
}

function metaOf(folder, path) {
  const isFolder = statSync(join(folder, path)).isDirectory();
  const byEnding = path === 'package.json' ? 'PackageManifestImporter' : IMPORTERS[extname(path)];
  const importer = isFolder ? 'DefaultImporter' : byEnding;
  if (!importer) throw new Error(`No importer is known for ${path}. Add one to IMPORTERS.`);
  const script = guidOf(folder, 'Editor/PackImporter.cs');
  const own = {
    MonoImporter: ['serializedVersion: 2', 'defaultReferences: []', 'executionOrder: 0'],
    ScriptedImporter: [
      'serializedVersion: 2',
      `script: {fileID: 11500000, guid: ${script}, type: 3}`,
    ],
  };
  const settings = ['externalObjects: {}', ...(own[importer] ?? [])];
  const lines = [
    'fileFormatVersion: 2',
    `guid: ${guidOf(folder, path)}`,
    ...(isFolder ? ['folderAsset: yes'] : []),
    `${importer}:`,
    ...[...settings, 'userData:', 'assetBundleName:', 'assetBundleVariant:'].map((it) => `  ${it}`),
  ];
  return `${lines.join('\n')}\n`;
}

/** What is wrong with a package's .meta files, in words. */
export function metaFaults(folder) {
  const { assets, described } = listing(folder);
  const owners = new Map();
  const faults = assets.flatMap((path) => {
    if (!described.includes(path)) return `${path} has no .meta`;
    if (readFileSync(join(folder, `${path}.meta`), 'utf8') !== metaOf(folder, path))
      return `${path}.meta does not fit its file`;
    const owner = owners.get(guidOf(folder, path));
    owners.set(guidOf(folder, path), path);
    return owner ? `${path} has the guid of ${owner}` : [];
  });
  const orphans = described.filter((path) => !assets.includes(path));
  return [...faults, ...orphans.map((path) => `${path}.meta has no file`)];
}

export function writeMetas(folder) {
  const { assets, described } = listing(folder);
  for (const path of described) if (!assets.includes(path)) rmSync(join(folder, `${path}.meta`));
  for (const path of assets) writeFileSync(join(folder, `${path}.meta`), metaOf(folder, path));
}

if (process.argv[1] === import.meta.filename) writeMetas(PACKAGE);
