import { gather, hitAt, type Found, type Hit } from '../index/hits';
import type { ProjectIndex } from '../index/project-index';
import type { Reference } from '../index/reference';
import { visitTexts, type Field, type Text } from './texts';

export interface Query {
  readonly text: string;
  readonly matchCase?: boolean;
  readonly wholeWord?: boolean;
  /** Left out, everywhere. */
  readonly field?: Field;
  /** Only in this file. */
  readonly path?: string;
}

const LETTER = String.raw`[\p{L}\p{M}\p{N}_]`;

/** Cuts a text so that the odd parts are the matches; nothing when there are none. */
export function cutterFor({ text, matchCase, wholeWord, field }: Query) {
  const escape = (it: string) => it.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
  // An accent may be stored with its letter or after it.
  const forms = [...new Set([text, text.normalize('NFC'), text.normalize('NFD')])]
    .map(escape)
    .join('|');
  const source = wholeWord ? `(?<!${LETTER})(${forms})(?!${LETTER})` : `(${forms})`;
  const pattern = new RegExp(source, matchCase ? 'u' : 'iu');
  return (seen: Text) =>
    (!field || seen.field === field) && pattern.test(seen.text)
      ? seen.text.split(pattern)
      : undefined;
}

export function pathsFor({ files }: ProjectIndex, { text, field, path }: Query): string[] {
  const paths = [
    ...(field === 'scripts' ? [] : [...files.paths('tree'), ...files.paths('keySet')]),
    ...(field === 'scripts' || !field ? files.paths('script') : []),
  ];
  return paths.filter((each) => text !== '' && (path === undefined || each === path));
}

/** Scenes and scenarios are searched for the names that they use, which only a refactoring changes. */
function stagesFor({ files }: ProjectIndex, { text, field = 'keys', path }: Query): string[] {
  if (text === '' || field !== 'keys') return [];
  const paths = [...files.paths('scene'), ...files.paths('scenario')];
  return paths.filter((each) => path === undefined || each === path);
}

export function search(index: ProjectIndex, query: Query): Found {
  const cut = cutterFor(query);
  const catalogue = index.files.catalogue();
  const stages = new Set(stagesFor(index, query));
  const partsOf = ({ name }: Reference) => cut({ field: 'keys', text: name });
  return gather([...pathsFor(index, query), ...stages], (path) => {
    if (stages.has(path)) {
      return index
        .referencesIn(path, (it) => partsOf(it) !== undefined)
        .map((it) => hitAt(it, catalogue.guides, { parts: partsOf(it)!, tag: it.role }));
    }
    const hits: Hit[] = [];
    const document = index.documentAt(path);
    if (document === undefined) return hits;
    visitTexts(path, document, catalogue, (text, spot) => {
      const parts = cut(text);
      if (!parts) return;
      const column = spot.line && parts[0]!.length + 1;
      hits.push(hitAt({ ...spot, column }, catalogue.guides, { parts, tag: text.tag }));
    });
    return hits;
  });
}
