import { shallowRef } from 'vue';
import { movedPath } from '../../runtime/document/paths';
import type { FileHits } from '../../runtime/project/index/hits';
import type { Plan } from '../../runtime/project/refactor/plan';
import { useLayout } from '../shell/layout';

/** What the last refactoring left to be looked at, kept in view until it is dismissed. */
export const toReview = shallowRef<{
  readonly title: string;
  readonly files: readonly FileHits[];
}>();

export function showReview({ title, move, review, unreadable }: Plan): void {
  const files = [...unreadable, ...review].map(({ path, hits }) => ({
    path: move ? movedPath(path, move) : path,
    hits,
  }));
  toReview.value = files.length > 0 ? { title, files } : undefined;
  if (toReview.value) useLayout().showBottomPanel('review');
}
