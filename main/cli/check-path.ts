import { statSync } from 'node:fs';
import type { Problem } from '../../runtime/document/problem';
import { dependsOnOtherFiles } from '../../runtime/project/check/checker';
import { findProject } from '../files/find-project';
import { pathFrom } from '../files/scan';
import { mendInterrupted, openProjects, projectAround, projectNear, type Project } from './project';

interface Checked {
  /** Where the paths of the problems start. */
  readonly root: string;
  /** How many files were checked. */
  readonly files: number;
  readonly problems: readonly Problem[];
}

/** Checks a file, or every project under a folder. */
export async function checkPath(path: string): Promise<Checked> {
  if (statSync(path, { throwIfNoEntry: false })?.isFile()) return checkOneFile(path);
  const all = (await openProjects(path)).map(checkNamed);
  const { root } = findProject(path);
  const problems = all.flatMap((checked) => {
    const folder = pathFrom(root, checked.root);
    return checked.problems.map((it) => (folder ? { ...it, file: `${folder}/${it.file}` } : it));
  });
  return { root, files: all.reduce((sum, { files }) => sum + files, 0), problems };
}

/** All of a large folder is searched only to confirm a problem that a distant file could take away. */
async function checkOneFile(path: string): Promise<Checked> {
  await mendInterrupted(path);
  const near = await projectNear(path);
  const checked = checkNamed(near);
  const isCertain = near.isWhole || !checked.problems.some(dependsOnOtherFiles);
  return isCertain ? checked : checkNamed(await projectAround(path));
}

function checkNamed({ root, checker, named }: Project): Checked {
  const problems = [...checker.check(named).values()].flat();
  return { root, files: checker.checkedCount, problems };
}
