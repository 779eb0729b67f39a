import { shallowRef } from 'vue';
import type { Planned, Refactoring } from '../../runtime/project/refactor/plan';
import { useChecking } from '../project-index/checking';
import { useDocuments } from '../shell/documents';
import { otherVersions } from './steps';

/** A smaller change that the dialog offers in its place. */
export interface Narrower {
  readonly label: string;
  run(to: string): void;
  fault(to: string): string | undefined;
}

export interface Previewing {
  readonly refactoring: Refactoring;
  readonly narrower?: Narrower;
  /** With what was applied, or with nothing. */
  close(applied?: Refactoring): void;
}

export const previewing = shallowRef<Previewing>();

/** Shows what a refactoring will change. Resolves to it as applied, or to nothing if it was not. */
export function preview(
  refactoring: Refactoring,
  narrower?: Narrower,
): Promise<Refactoring | undefined> {
  useDocuments().flush();
  previewing.value?.close();
  return new Promise((resolve) => {
    const close = (applied?: Refactoring) => {
      previewing.value = undefined;
      resolve(applied);
    };
    previewing.value = { refactoring, narrower, close };
  });
}

export function plan(refactoring: Refactoring): Promise<Planned> {
  return useChecking().ask('plan', refactoring, otherVersions());
}
