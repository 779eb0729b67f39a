import { printCpp } from './cpp';
import { printCSharp } from './csharp';
import type { ProjectNames } from './gather';
import { printTypeScript } from './typescript';

export interface Language {
  readonly name: string;
  /** How its files' names end, and one such name. */
  readonly ending: RegExp;
  readonly example: string;
  /** Only for a language that has namespaces: the one to use unless told, and what one looks like. */
  readonly namespace?: { readonly usual: string; readonly form: RegExp };
  print(names: ProjectNames, namespace: string): string;
}

/** What `espalier types` can write, by the value of `--lang`. */
export const LANGUAGES: Readonly<Record<string, Language>> = {
  ts: {
    name: 'TypeScript',
    ending: /\.[cm]?ts$/,
    example: 'espalier.d.ts',
    print: printTypeScript,
  },
  cpp: {
    name: 'C++',
    ending: /\.h(h|pp|xx)?$/,
    example: 'ai.h',
    namespace: { usual: 'ai', form: /^[a-z]\w*(::[a-z]\w*)*$/i },
    print: printCpp,
  },
  csharp: {
    name: 'C#',
    ending: /\.cs$/,
    example: 'Ai.cs',
    namespace: { usual: 'Ai', form: /^[a-z]\w*(\.[a-z]\w*)*$/i },
    print: printCSharp,
  },
};
