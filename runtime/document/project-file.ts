import { defineFormat } from './json/format';
import type { Loaded } from './json/load';
import { readJson } from './json/read';
import { choice, COMMENT } from './json/shape';
import { writeJson } from './json/write';

/** The other tools' formats that trees can be exported to. */
export const TARGETS = ['behaviourtree', 'vxbt', 'cryengine', 'btcpp'] as const;

export type Target = (typeof TARGETS)[number];

/** `espalier.json` in memory. It may carry settings that this version does not know. */
export interface ProjectDocument {
  readonly format: 'espalier-project';
  readonly version: 1;
  readonly comment?: string;
  /** Every tree must be one that this format can express. */
  readonly target?: Target;
}

export const PROJECT_FORMAT = defineFormat<ProjectDocument>({
  name: 'espalier-project',
  version: 1,
  migrations: [],
  noun: 'a project file',
  members: { comment: COMMENT, target: choice(...TARGETS) },
});

export function emptyProject(): ProjectDocument {
  return { format: 'espalier-project', version: 1 };
}

export function readProject(file: string, source: string | Uint8Array): Loaded<ProjectDocument> {
  return readJson(file, source, PROJECT_FORMAT);
}

export function writeProject(project: ProjectDocument): string {
  return writeJson(project, PROJECT_FORMAT);
}
