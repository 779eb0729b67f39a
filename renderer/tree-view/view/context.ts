import { inject, type InjectionKey, type Ref } from 'vue';
import type { Overlays } from '../overlays';

/** What every part of every card reads for itself, so that a change renders only those it touches. */
export interface ViewContext {
  readonly selected: Readonly<Ref<ReadonlySet<string>>>;
  readonly overlays: Readonly<Ref<Overlays>>;
  elementId(id: string): string;
  fold(ids: readonly string[], folded: boolean): void;
}

export const VIEW_CONTEXT: InjectionKey<ViewContext> = Symbol('tree view');

export function useViewContext(): ViewContext {
  return inject(VIEW_CONTEXT)!;
}
