// What `espalier bake`, `espalier types` and the Vite plug-in share.
import { join } from 'node:path';
import { PROJECT_FILE } from '../../runtime/document/paths';
import { bakeSettingOf } from '../../runtime/document/project-file';
import { readPack } from '../../runtime/linker/read';
import { counted } from '../../runtime/nodes/wording';
import { Baker } from '../../runtime/project/bake/baker';
import { gatherNames, type ProjectNames } from '../../runtime/project/types/gather';
import { contentsOf } from '../files/contents';
import { WrongCall } from './call';
import { complain } from './output';
import { openProject, problemLine, type Project } from './project';

/** The whole project around a path, ready to bake. */
export class Baking {
  readonly setting;
  readonly baker: Baker;

  /** With `names` false, display names are left out whatever the project's setting says. */
  static async open(path: string, { names = true, mend = true } = {}): Promise<Baking> {
    const opened = await openProject(path, mend);
    const isAll = !opened.file && opened.named.length === opened.files.paths().length;
    const project = isAll ? opened : await openProject(opened.root, mend);
    if (project.files.paths('tree').length === 0)
      throw new WrongCall(`There are no trees in "${path}".`);
    return new Baking(project, names);
  }

  private constructor(
    readonly project: Project,
    names: boolean,
  ) {
    this.setting = bakeSettingOf(project.files.get('project', PROJECT_FILE));
    this.baker = new Baker(project.files, names && (this.setting?.names ?? true));
  }

  /** Takes note that one of the project's files has changed on disk. */
  reread(path: string): void {
    this.project.checker.set(path, () => contentsOf(join(this.project.root, path), path));
    this.baker.forget(path);
  }

  /** Prints the project's errors and throws, if it has any. */
  requireNoErrors(outcome: string): void {
    const errors = this.baker.errors();
    if (errors.length === 0) return;
    for (const problem of errors) complain(problemLine(this.project, problem));
    throw new Error(`${outcome}, because of ${counted(errors.length, 'error')}.`);
  }

  /** What a game's code may name in the project, given its pack. */
  names(bytes: Uint8Array): ProjectNames {
    return gatherNames(this.project.files, readPack(bytes, 'pack'));
  }
}
