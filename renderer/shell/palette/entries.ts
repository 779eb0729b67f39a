import fuzzysort from 'fuzzysort';
import type { Component } from 'vue';

export interface PaletteEntry {
  readonly id: string;
  readonly label: string;
  /** Searched too: a file's folder, or a command's menu. */
  readonly detail: string;
  readonly icon?: Component;
  readonly shortcut?: string;
  /** For a command that is a setting: whether it is on. */
  readonly checked?: boolean;
  run(): unknown;
}

export interface Match {
  readonly entry: PaletteEntry;
  /** The label, cut so that the odd parts are what matched. */
  readonly parts: readonly string[];
}

const MOST_SHOWN = 100;

function cut(label: string, indexes: readonly number[]): string[] {
  const marked = new Set(indexes);
  const parts = [''];
  for (let i = 0; i < label.length; i++) {
    if (marked.has(i) !== (parts.length % 2 === 0)) parts.push('');
    parts[parts.length - 1] += label[i]!;
  }
  return parts;
}

/** The best first. With nothing typed, the entries keep their order. */
export function search(entries: readonly PaletteEntry[], query: string): Match[] {
  const words = query.replace(/[\\/]/g, ' ').trim();
  if (!words) return entries.slice(0, MOST_SHOWN).map((entry) => ({ entry, parts: [entry.label] }));
  return fuzzysort
    .go(words, entries, {
      keys: ['label', 'detail'],
      limit: MOST_SHOWN,
      threshold: 0,
      scoreFn: (result) => result.score * (result[0]?.score ? 1 : 0.5),
    })
    .map((result) => ({
      entry: result.obj,
      parts: cut(result.obj.label, result[0]?.indexes ?? []),
    }));
}
