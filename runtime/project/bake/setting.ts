import { fileKind, normalisePath } from '../../document/paths';
import type { Problem } from '../../document/problem';
import { bakeSettingOf, type ProjectDocument } from '../../document/project-file';
import { pathFault } from '../refactor/path-fault';

/** Why a pack cannot have this path; nothing when it can. */
export function packPathFault(path: string): string | undefined {
  const inside = normalisePath(path);
  if (inside === undefined) return 'It must be inside the project, and start at its folder.';
  return fileKind(inside) ? 'That is the name of a source file.' : pathFault(inside);
}

export function bakeSettingProblems(file: string, project: ProjectDocument): Problem[] {
  const setting = bakeSettingOf(project);
  const fault = setting && packPathFault(setting.out);
  if (!fault) return [];
  const message = `The pack cannot be written to "${setting.out}". ${fault}`;
  const remedy = 'Use a path such as "build/ai.pack".';
  return [{ severity: 'error', code: 'bad-pack-path', file, path: ['bake'], message, remedy }];
}
