import { computed, shallowRef } from 'vue';
import type { Backup, DiskFile } from '../../../main/ipc/contract';
import { isObject } from '../../../runtime/document/json/shape';
import type { Problem } from '../../../runtime/document/problem';
import { sameValue } from '../../../runtime/document/same-value';
import { TEXT_CODEC, type Codec } from '../feature';
import { History } from './history';

/** What a file holds: a document for its editor, text to mend, or nothing that may be saved. */
export interface Contents {
  readonly form: 'document' | 'text' | 'unreadable';
  readonly value: unknown;
  /** Why it is not a document. */
  readonly fault?: Problem;
}

const firstError = (problems: readonly Problem[]) =>
  problems.find((problem) => problem.severity === 'error');

const draftOf = (value: unknown) => (typeof value === 'string' ? value : JSON.stringify(value));

const texts = new WeakMap<object, string>();

/** The text that a document was read from. Nothing for one that an edit made. */
export const textBehind = (document: object) => texts.get(document);

export function contentsOf(file: Omit<DiskFile, 'stamp'>, codec: Codec | undefined): Contents {
  if (file.text === undefined) {
    return { form: 'unreadable', value: file.damaged ?? '', fault: firstError(file.problems) };
  }
  const { document, problems = [] } = codec?.read(file.text, file.path) ?? {};
  if (isObject(document)) texts.set(document, file.text);
  return document === undefined
    ? { form: 'text', value: file.text, fault: firstError(problems) }
    : { form: 'document', value: document };
}

/** A file in a tab: its history, and how it stands to the disk. */
export class OpenDocument {
  readonly history: History<unknown>;
  readonly form: Contents['form'];
  readonly fault;
  readonly codec: Codec;
  /** What the file held when it was last read or saved. It outlasts the file, which may come back. */
  readonly base = shallowRef<{ readonly value?: unknown; readonly stamp?: string }>({});
  /** The file is not on disk. */
  readonly isMissing = shallowRef(false);
  /** The file changed on disk while it had unsaved edits. */
  readonly conflict = shallowRef(false);

  readonly isEdited = computed(() => !sameValue(this.history.value, this.base.value.value));
  readonly dirty = computed(
    () => this.form !== 'unreadable' && (this.isMissing.value || this.isEdited.value),
  );

  constructor(contents: Contents, codec: Codec | undefined, stamp: string | undefined) {
    this.form = contents.form;
    this.fault = shallowRef(contents.fault);
    this.codec = contents.form === 'document' && codec ? codec : TEXT_CODEC;
    this.history = new History(contents.value);
    if (stamp !== undefined) this.base.value = { value: contents.value, stamp };
  }

  /** Marks the document clean if it differs from the file only in ways that saving drops. */
  settle(): void {
    const { value, stamp } = this.base.value;
    if (!this.isEdited.value || value === undefined || typeof value === 'string') return;
    const now = this.history.value;
    if (this.codec.write(now) === this.codec.write(value)) this.base.value = { value: now, stamp };
  }

  /** Text that reads back as the document. Far quicker to make than the canonical text. */
  draft(): string {
    return draftOf(this.history.value);
  }

  backup(path: string): Backup {
    const { value, stamp } = this.base.value;
    return { path, text: this.draft(), stamp, base: value === undefined ? value : draftOf(value) };
  }
}
