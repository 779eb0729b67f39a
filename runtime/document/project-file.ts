import { defineFormat } from './json/format';
import type { Loaded } from './json/load';
import { readJson } from './json/read';
import { BOOL, choice, COMMENT, either, objectOf, required, TEXT } from './json/shape';
import { writeJson } from './json/write';
import { normalisePath } from './paths';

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
  /** The pack that the app keeps up to date: its path, or that and more. */
  readonly bake?: string | BakeSetting;
}

export interface BakeSetting {
  /** The pack's path in the project. */
  readonly out: string;
  /** With false, the nodes' display names are left out. */
  readonly names?: boolean;
}

export const PROJECT_FORMAT = defineFormat<ProjectDocument>({
  name: 'espalier-project',
  version: 1,
  migrations: [],
  noun: 'a project file',
  members: {
    comment: COMMENT,
    target: choice(...TARGETS),
    bake: either(
      TEXT,
      objectOf<BakeSetting>({ out: required(TEXT), names: BOOL }, { inline: true }),
    ),
  },
});

export function emptyProject(): ProjectDocument {
  return { format: 'espalier-project', version: 1 };
}

export function bakeSettingOf(project: ProjectDocument | undefined): BakeSetting | undefined {
  const setting = typeof project?.bake === 'string' ? { out: project.bake } : project?.bake;
  return setting && { ...setting, out: normalisePath(setting.out) ?? setting.out };
}

export function readProject(file: string, source: string | Uint8Array): Loaded<ProjectDocument> {
  return readJson(file, source, PROJECT_FORMAT);
}

export function writeProject(project: ProjectDocument): string {
  return writeJson(project, PROJECT_FORMAT);
}
