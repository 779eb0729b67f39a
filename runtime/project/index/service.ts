import type { CheckTarget } from '../check/check-file';
import { ProjectChecker } from '../check/checker';
import type { CatalogueOf, FileSource } from '../check/project-files';
import { planRefactoring } from '../refactor/plan';
import { search } from '../search/search';
import { caveatsElsewhere } from './caveats-elsewhere';
import { graphOf } from './graph';
import { ProjectIndex } from './project-index';
import { findUsages, knownNames } from './usages';

/** What can be asked of the index. Arguments and answers are plain data. */
export const QUESTIONS = {
  search,
  usages: findUsages,
  names: knownNames,
  graph: graphOf,
  plan: planRefactoring,
  caveatsElsewhere,
};

export type Question = keyof typeof QUESTIONS;
export type ArgumentsOf<Q extends Question> =
  Parameters<(typeof QUESTIONS)[Q]> extends [unknown, ...infer Rest] ? Rest : never;
export type AnswerTo<Q extends Question> = ReturnType<(typeof QUESTIONS)[Q]>;

/** A project's checker and index over one copy of its files. */
export class ProjectService {
  readonly checker: ProjectChecker;
  readonly index: ProjectIndex;

  constructor(catalogueOf: CatalogueOf, checkTarget?: CheckTarget) {
    this.checker = new ProjectChecker(catalogueOf, checkTarget);
    this.index = new ProjectIndex(this.checker.files);
  }

  /** With no source, the file is gone. */
  set(path: string, source: FileSource | undefined): void {
    this.checker.set(path, source);
    this.index.forget(path);
  }

  ask<Q extends Question>(question: Q, ...args: ArgumentsOf<Q>): AnswerTo<Q> {
    const answer = QUESTIONS[question] as (index: ProjectIndex, ...rest: unknown[]) => AnswerTo<Q>;
    return answer(this.index, ...args);
  }
}
