import { onBeforeUnmount, shallowReactive } from 'vue';

/** Text that has been typed into a field, and that the field has not passed on yet. */
export interface Draft {
  /** Nothing while the field shows its committed value. */
  text(): string | undefined;
  field(): HTMLElement | null | undefined;
  /** Passes the text on if it fits, and leaves the focus where it is. */
  commit(): void;
  /** For a field that a restart does not bring back: the labels of another that edits the same. */
  readonly labels?: readonly string[];
}

const fields = shallowReactive(new Set<Draft>());

/** Lets saving commit a field's typing, and backups keep it. */
export function useDraft(draft: Draft): void {
  fields.add(draft);
  // A change of selection can take a field away while it is being typed in.
  onBeforeUnmount(() => {
    fields.delete(draft);
    draft.commit();
  });
}

export const drafts = (): Draft[] => [...fields].filter((draft) => draft.text() !== undefined);

export function commitDrafts(): void {
  for (const draft of drafts()) draft.commit();
}
