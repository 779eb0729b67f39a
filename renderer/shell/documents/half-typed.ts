import { nextTick } from 'vue';
import type { Backup, HalfTyped } from '../../../main/ipc/contract';
import { drafts } from '../../ui/drafts';
import { toastError } from '../../ui/toasts';
import { useSelection } from '../selection';
import { useTabs } from '../tabs';

const FIELD = 'input, textarea, .cm-content';
/** The forms that edit the file on show. */
const IN_FORM = ':is([data-editor], [data-side-panel]) :not([inert] *, dialog *)';
/** An editor may take some frames to load and to draw its forms. */
const MOST_FRAMES = 120;

/** The accessible names of an element and of the groups around it, the outermost first. */
function labelsOf(element: Element | null | undefined): string[] {
  const named = element?.closest('[aria-label]');
  return named ? [...labelsOf(named.parentElement), named.ariaLabel!] : [];
}

function elementsAt(labels: readonly string[]): HTMLElement[] {
  const wanted = JSON.stringify(labels);
  return [...document.querySelectorAll<HTMLElement>(`${IN_FORM}[aria-label]`)].filter(
    (element) => JSON.stringify(labelsOf(element).slice(-labels.length)) === wanted,
  );
}

const fieldsAt = (labels: readonly string[]) =>
  elementsAt(labels).filter((it) => it.matches(FIELD));

/** What is half typed into the forms of the file on show. It need not be a value that fits. */
export function halfTyped(): { path: string; typing: HalfTyped } | undefined {
  const path = useTabs().active;
  const fields = drafts().flatMap((draft) => {
    const field = draft.field();
    if (!field?.matches(IN_FORM)) return [];
    const labels = draft.labels ?? labelsOf(field);
    return { labels, index: Math.max(0, fieldsAt(labels).indexOf(field)), text: draft.text()! };
  });
  if (path === undefined || fields.length === 0) return undefined;
  return { path, typing: { selection: useSelection().of(path), fields } };
}

/** Finds a field, and opens the row whose details hide it. */
async function reach({ labels, index }: HalfTyped['fields'][number]) {
  for (let frame = 0; frame < MOST_FRAMES; frame++) {
    await new Promise(requestAnimationFrame);
    const field = fieldsAt(labels)[index];
    if (field) return field;
    const row = labels
      .map((_, at) => elementsAt(labels.slice(0, at + 1))[0])
      .findLast((element) => element?.role === 'group');
    row?.querySelector<HTMLElement>(':scope > .line > [aria-expanded=false]')?.click();
  }
  return undefined;
}

/**
 * Types the text back into its fields, so that it meets the same checks and previews as any typing.
 * Text whose field has gone is shown in a notice.
 */
export async function retype({ path, typing }: Backup): Promise<void> {
  if (!typing) return;
  useTabs().open(path, undefined, { focus: false });
  useSelection().select(path, typing.selection);
  for (const wanted of typing.fields) {
    const field = await reach(wanted);
    if (!field) {
      toastError(`“${wanted.text}” was being typed as ${wanted.labels.at(-1)} in ${path}.`);
      continue;
    }
    field.focus();
    document.execCommand('selectAll');
    document.execCommand(wanted.text ? 'insertText' : 'delete', false, wanted.text);
    await nextTick();
  }
}
