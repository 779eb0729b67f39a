import { existsSync, realpathSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { ArenaSources } from '../../runtime/arena/input';
import { catalogueOf } from '../../runtime/catalogue';
import { FILE_ENDINGS, fileKind, isWithin } from '../../runtime/document/paths';
import { formatProblem, type Problem } from '../../runtime/document/problem';
import { branchesOf, nodesOf, type TreeDocument } from '../../runtime/document/tree';
import { targetProblems } from '../../runtime/formats/targets';
import { ProjectChecker } from '../../runtime/project/check/checker';
import { filesNamedIn } from '../../runtime/project/check/named-files';
import type { ProjectFiles } from '../../runtime/project/check/project-files';
import { contentsOf } from '../files/contents';
import { findProject, type Target } from '../files/find-project';
import { Listing, type ListingOptions } from '../files/listing';
import { ProjectFolder } from '../files/project-folder';
import { isInside, pathFrom } from '../files/scan';
import { WrongCall } from './call';
import { complain, harmless } from './output';

/** The project around a path on the command line. Its files are read as they are asked for. */
export interface Project {
  readonly root: string;
  readonly checker: ProjectChecker;
  readonly files: ProjectFiles;
  /** The file that the path names; nothing for a folder. */
  readonly file: string | undefined;
  /** That file, or all those under that folder. */
  readonly named: readonly string[];
  /** The folders under that folder which are projects of their own. */
  readonly inner: readonly string[];
  /** False if some of its folders were too far from the file to be searched. */
  readonly isWhole: boolean;
}

/**
 * A folder that only holds one project, as a game's repository may, stands for that project. What runs
 * beside the app does not `mend`, since the refactoring that it finds may still be under way.
 */
export async function openProject(path: string, mend = true): Promise<Project> {
  const project = await (mend ? mendedProject(path) : projectAround(path));
  const [only, second] = project.inner;
  return project.named.length === 0 && only && !second ? openProject(only, mend) : project;
}

/** The projects that have files at or under a path. Throws if there are none. */
export async function openProjects(path: string): Promise<Project[]> {
  const all = [await mendedProject(path)];
  for (const { inner } of all) for (const folder of inner) all.push(await mendedProject(folder));
  const projects = all.filter(({ named }) => named.length > 0);
  if (projects.length === 0) throw new WrongCall(`There are no Espalier files in "${path}".`);
  return projects;
}

async function mendedProject(path: string): Promise<Project> {
  await mendInterrupted(path);
  return projectAround(path);
}

/** Half of a refactoring shows as paths that lead nowhere, so it is taken back before the files are read. */
export async function mendInterrupted(path: string): Promise<void> {
  if (await new ProjectFolder(targetOf(path).root).recover())
    complain('An interrupted refactoring was taken back first.');
}

/** The whole project. A command that is given one file is not refused for the folders around it. */
export async function projectAround(path: string): Promise<Project> {
  const target = targetOf(path);
  return projectFrom(target, target.file === undefined ? {} : { mostFolders: Infinity });
}

/**
 * As much of the project as one file needs, without searching all of a large folder: what lies near
 * it, what git tracks, and what it names. `path` is the file, or the folder of a file that exists only
 * as `texts`. The rest is searched only if a tree uses a node type that has not been found by then.
 */
export async function projectNear(path: string, texts: readonly string[] = []): Promise<Project> {
  const target = targetOf(path);
  const near = await projectFrom(target, { near: target.within }, texts);
  if (near.isWhole) return near;
  const { files } = near;
  const { types } = files.catalogue();
  const trees = [
    ...texts.map((text) => files.parse('tree', '', text).document as TreeDocument | undefined),
    ...[...near.used].map((used) => files.get('tree', used)),
  ];
  const nodes = trees.flatMap((tree) => (tree ? [...nodesOf(branchesOf(tree))] : []));
  if (nodes.every(({ type }) => types.has(type))) return near;
  return projectFrom(target, { mostFolders: Infinity }, texts);
}

/** `within` is the way from the project's folder to the file or folder that the path names. */
function targetOf(path: string): Target & { within: string } {
  if (!existsSync(path)) throw new WrongCall(`There is no file or folder named "${path}".`);
  const { root, file } = findProject(path);
  if (file !== undefined && !fileKind(file)) {
    const endings = Object.values(FILE_ENDINGS).join(', ');
    throw new WrongCall(`"${path}" is no Espalier file. Their names end in ${endings}.`);
  }
  return { root, file, within: pathFrom(root, realpathSync.native(path)) };
}

/** Opens a project. Given `texts`, it reads the files that those name, in place of those that the folder's files name. */
async function projectFrom(
  { root, file, within }: ReturnType<typeof targetOf>,
  options: ListingOptions,
  texts?: readonly string[],
): Promise<Project & { used: ReadonlySet<string> }> {
  const listing = new Listing(root, options);
  await listing.include([within]);
  await listing.search();
  if (file) listing.files.add(file);
  const checker = new ProjectChecker(catalogueOf, targetProblems);
  const { files } = checker;
  function takeListed(): void {
    for (const path of [...listing.files].sort()) {
      if (!files.has(path)) checker.set(path, () => contentsOf(join(root, path), path));
    }
  }
  takeListed();
  const named = files.paths().filter((path) => isWithin(path, within));

  // A file that another names belongs to the project even in a folder that was not searched.
  const used = new Set<string>();
  let wanted = [
    ...(texts && !file ? [] : named),
    ...files.paths('nodeTypes'),
    ...(texts ?? []).flatMap((text) => [...filesNamedIn('', text)]),
  ];
  while (listing.leftOut.size > 0 && wanted.length > 0) {
    await listing.include(wanted);
    takeListed();
    for (const path of wanted) used.add(path);
    const next = wanted.flatMap((path) => [...filesNamedIn(path, files.text(path) ?? '')]);
    wanted = [...new Set(next)].filter((path) => !used.has(path));
  }
  const inner = [...listing.projects].filter((path) => isWithin(path, within)).sort();
  const { isWhole } = listing;
  return {
    root,
    checker,
    files,
    file,
    named,
    inner: inner.map((it) => join(root, it)),
    isWhole,
    used,
  };
}

/** A tree is parsed only once a run reaches it. One that cannot be read counts as missing. */
export function arenaSources(files: ProjectFiles): ArenaSources {
  const trees = {};
  for (const path of files.paths('tree')) {
    Object.defineProperty(trees, path, { enumerable: true, get: () => files.get('tree', path) });
  }
  return {
    trees,
    keySets: Object.fromEntries(files.all('keySet')),
    scripts: Object.fromEntries(files.all('script')),
    nodeTypes: Object.fromEntries(files.all('nodeTypes')),
  };
}

/** A project path as it would be typed here, so that a terminal or an editor can follow it. Windows takes forward slashes too. */
export function shownPath({ root }: Pick<Project, 'root'>, path: string): string {
  const absolute = resolve(root, path);
  const here = realpathSync.native('.');
  return isInside(here, absolute) ? pathFrom(here, absolute) : absolute;
}

export function problemLine(project: Pick<Project, 'root'>, problem: Problem): string {
  return harmless(formatProblem({ ...problem, file: shownPath(project, problem.file) }));
}
