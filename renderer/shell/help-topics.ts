/** A page of the manual by its file's name, or a heading on it, as in `nodes#move-to`. */
export type Topic = string;

/** The text under one heading. */
export interface Section {
  readonly topic: Topic;
  readonly heading: string;
  readonly level: number;
  /** Without markup: a line for each paragraph, list item and table row. */
  readonly lines: readonly string[];
}

export interface Page {
  /** Its file's name in docs/, less the ending. */
  readonly name: string;
  readonly title: string;
  /** The heading under which the contents list it, such as "For designers". */
  readonly part: string;
  readonly html: string;
  readonly sections: readonly Section[];
}

export const TUTORIAL: Topic = 'first-guard';

/** The anchor that GitHub gives a heading, so that one link serves there and in the app. */
export function anchorOf(heading: string): string {
  return heading
    .toLowerCase()
    .replace(/[^\p{L}\p{N} _-]/gu, '')
    .replaceAll(' ', '-');
}

export const topicOfNode = (title: string): Topic => `nodes#${anchorOf(title)}`;

export const pageOf = (topic: Topic): string => topic.split('#')[0]!;
