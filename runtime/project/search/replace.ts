import { hitAt } from '../index/hits';
import type { ProjectIndex } from '../index/project-index';
import type { Rewrite } from '../refactor/rewrite';
import { breakages } from './breakages';
import { ReplacementJudge } from './replacement-judge';
import { cutterFor, pathsFor, type Query } from './search';
import { isProse, visitTexts, type Text } from './texts';

export interface Replacement {
  readonly query: Query;
  readonly to: string;
  /** The ids of the hits that are not to be replaced. */
  readonly leftOut?: readonly string[];
}

/** Replaces every match as plain text. One that would break something is left, and listed for review. */
export function replaceText(index: ProjectIndex, { query, to, leftOut }: Replacement): Rewrite {
  const cut = cutterFor(query);
  const catalogue = index.files.catalogue();
  const paths = new Set(pathsFor(index, query));
  const skipped = new Set(leftOut);
  const replace = (text: Text) =>
    cut(text)
      ?.map((part, at) => (at % 2 === 1 ? to : part))
      .join('') ?? text.text;
  const judge = new ReplacementJudge(index, paths, replace);
  /** The files in which more than a name or a comment changes. */
  const reworked = new Set<string>();

  return {
    title: `Replace “${query.text}” with “${to}”`,
    paths,
    clues: [query.text],
    change(path, document, report) {
      if (!paths.has(path)) return document;
      const seen = new Map<string, number>();
      return visitTexts(path, document, catalogue, (text, spot) => {
        const replaced = replace(text);
        if (replaced === text.text) return undefined;
        const parts = cut(text)!;
        const tag = judge.refusalOf(text);
        if (tag) return void report.review(hitAt(spot, catalogue.guides, { parts, tag }));
        // An id holds no position, so that it names the same hit in a file and in its unsaved tab.
        const place = JSON.stringify([path, spot.node?.id ?? spot.label, text.tag, text.text]);
        const id = place + seen.set(place, (seen.get(place) ?? 0) + 1).get(place);
        if (skipped.has(id)) return undefined;
        if (!isProse(text)) reworked.add(path);
        report.change(hitAt(spot, catalogue.guides, { parts, tag: text.tag, becomes: to, id }));
        return replaced;
      });
    },
    breaks: (texts) => breakages(index, new Map([...texts].filter(([it]) => reworked.has(it)))),
  };
}
