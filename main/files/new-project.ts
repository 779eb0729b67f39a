import { existsSync } from 'node:fs';
import fs from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { PROJECT_FILE } from '../../runtime/document/paths';
import { emptyProject, writeProject } from '../../runtime/document/project-file';
import { emptyTree } from '../../runtime/document/tree';
import { writeTree } from '../../runtime/document/tree-file';
import type { OutFile } from '../../runtime/formats/export';
import { explained, unlessMissing } from './errors';
import { findProject, type Target } from './find-project';
import { listFiles } from './listing';
import { ProjectFolder } from './project-folder';
import { isSkipped } from './scan';

const FIRST_TREE = 'trees/main.bt.json';
const SAMPLE_TREE = 'trees/guard.bt.json';

/** Marks a folder as a project and gives it a first tree. It replaces no file. */
export function startProject(folder: string): Promise<Target> {
  return explained(`start a project in "${folder}"`, async () => {
    if (existsSync(join(folder, PROJECT_FILE))) {
      throw new Error('It is a project already. Open it, or choose another folder.');
    }
    const outer = existsSync(folder) && findProject(folder).root;
    const isPart = outer && existsSync(join(outer, PROJECT_FILE));
    if (isPart && (await listFiles(folder)).length > 0) {
      throw new Error(`Its files belong to the project in "${outer}". Choose another folder.`);
    }
    const tree = join(folder, FIRST_TREE);
    await fs.mkdir(dirname(tree), { recursive: true });
    if (!existsSync(tree))
      await fs.writeFile(tree, writeTree(emptyTree(), new Map()), { flag: 'wx' });
    await fs.writeFile(join(folder, PROJECT_FILE), writeProject(emptyProject()), { flag: 'wx' });
    return { root: await fs.realpath(folder), file: FIRST_TREE };
  });
}

/** By contents, so that the copy is writable and the source may be inside the app's archive. */
async function copyFolder(from: string, to: string): Promise<void> {
  await fs.mkdir(to, { recursive: true });
  for (const name of await fs.readdir(from)) {
    const [source, target] = [join(from, name), join(to, name)];
    if ((await fs.stat(source)).isDirectory()) await copyFolder(source, target);
    else await fs.writeFile(target, await fs.readFile(source), { flag: 'wx' });
  }
}

/** Hidden files, such as git's, may be there. */
async function requireEmpty(folder: string): Promise<void> {
  if ((await fs.readdir(folder).catch(unlessMissing))?.some((name) => !isSkipped(name))) {
    throw new Error('It is not empty. Choose a new folder.');
  }
}

/** Fills a new or empty folder with these files. Answers its path, free of links. */
export function startFromFiles(files: readonly OutFile[], folder: string): Promise<string> {
  return explained(`save the project in "${folder}"`, async () => {
    await requireEmpty(folder);
    await fs.mkdir(folder, { recursive: true });
    const project = new ProjectFolder(await fs.realpath(folder));
    for (const { path, text } of files) await project.save(path, text, undefined);
    return project.root;
  });
}

/** Fills a new or empty folder with a copy of the sample. */
export function startFromSample(sample: string, folder: string): Promise<Target> {
  return explained(`copy the sample to "${folder}"`, async () => {
    await requireEmpty(folder);
    await copyFolder(sample, folder);
    return { root: await fs.realpath(folder), file: SAMPLE_TREE };
  });
}

/** Makes a fresh copy of the sample in `parent`, beside any earlier ones. */
export function copySample(sample: string, parent: string): Promise<Target> {
  let folder = join(parent, 'Sample');
  for (let n = 2; existsSync(folder); n++) folder = join(parent, `Sample ${n}`);
  return startFromSample(sample, folder);
}
