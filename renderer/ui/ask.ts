import { shallowRef, type Ref } from 'vue';

export interface ChoiceQuestion<C extends string = string> {
  readonly title: string;
  readonly message: string;
  /** Listed under the message: the files concerned, say. */
  readonly items?: readonly string[];
  /** The buttons' labels. The first is the default. */
  readonly choices: readonly C[];
  /** Leaves out the Cancel button. Escape still answers nothing. */
  readonly noCancel?: boolean;
}

export interface TextQuestion {
  readonly title: string;
  readonly label: string;
  readonly value?: string;
  /** The label of the confirming button. */
  readonly confirm: string;
  readonly validate?: (text: string) => string | undefined;
  /** A line under the field that follows what is typed. */
  readonly hint?: (text: string) => string;
  /** A box under that, which the asker reads afterwards. */
  readonly option?: { readonly label: string; readonly isOn: Ref<boolean> };
}

export interface Pending {
  readonly id: number;
  readonly question: ChoiceQuestion | TextQuestion;
  answer(value: string | undefined): void;
}

/** The first is on show. */
export const pendingQuestions = shallowRef<readonly Pending[]>([]);
let nextId = 0;

function enqueue(question: Pending['question']): Promise<string | undefined> {
  return new Promise((resolve) => {
    const id = nextId++;
    const answer = (value: string | undefined) => {
      pendingQuestions.value = pendingQuestions.value.filter((pending) => pending.id !== id);
      resolve(value);
    };
    pendingQuestions.value = [...pendingQuestions.value, { id, question, answer }];
  });
}

/** Resolves to the label of the chosen button, or to nothing when dismissed. */
export function ask<const C extends string>(question: ChoiceQuestion<C>): Promise<C | undefined> {
  return enqueue(question) as Promise<C | undefined>;
}

/** Resolves to valid, trimmed text, or to nothing when dismissed. */
export function askText(question: TextQuestion): Promise<string | undefined> {
  return enqueue(question);
}
