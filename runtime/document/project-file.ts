import { defineFormat } from './json/format';
import type { Loaded } from './json/load';
import { readJson } from './json/read';
import { BOOL, choice, COMMENT, either, objectOf, required, since, TEXT } from './json/shape';
import { addedIn } from './json/versions';
import { writeJson } from './json/write';
import { normalisePath } from './paths';

/** The other tools' formats that trees can be exported to. */
export const TARGETS = ['behaviourtree', 'vxbt', 'cryengine', 'btcpp'] as const;

export type Target = (typeof TARGETS)[number];

/** Espalier's own runtimes in other languages. They run every node but Lua's, from a pack. */
export const RUNTIME_TARGETS = ['cpp', 'csharp'] as const;

export type RuntimeTarget = (typeof RUNTIME_TARGETS)[number];

export const RUNTIME_TITLES: Readonly<Record<RuntimeTarget, string>> = { cpp: 'C++', csharp: 'C#' };

export const isRuntimeTarget = (target: string | undefined): target is RuntimeTarget =>
  RUNTIME_TARGETS.some((it) => it === target);

/** `espalier.json` in memory. It may carry settings that this version does not know. */
export interface ProjectDocument {
  readonly format: 'espalier-project';
  readonly version: 2;
  readonly comment?: string;
  /** Every tree must be one that this format can express, or this runtime can run. */
  readonly target?: Target | RuntimeTarget;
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
  version: 2,
  migrations: [addedIn(2)],
  noun: 'a project file',
  members: {
    comment: COMMENT,
    target: since(
      (it) => (isRuntimeTarget(it) ? 2 : undefined),
      choice(...TARGETS, ...RUNTIME_TARGETS),
    ),
    bake: either(
      TEXT,
      objectOf<BakeSetting>({ out: required(TEXT), names: BOOL }, { inline: true }),
    ),
  },
});

export function emptyProject(): ProjectDocument {
  return { format: 'espalier-project', version: 2 };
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
