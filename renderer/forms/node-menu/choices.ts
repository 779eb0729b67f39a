import fuzzysort from 'fuzzysort';
import type { NodeKind } from '../../../runtime/document/signature';
import type { Params } from '../../../runtime/document/tree';
import type { Guides, NodeIcon } from '../../../runtime/nodes/guide';

/** An entry of a searchable menu. */
export interface Choice {
  readonly title: string;
  readonly group: string;
  readonly help: string;
  readonly icon: NodeIcon;
  readonly kind?: NodeKind;
  /** Other names under which it is found. */
  readonly aliases?: readonly string[];
}

export interface TypeChoice extends Choice {
  readonly kind: NodeKind;
  readonly type: string;
  readonly params: Params;
}

export interface Found<T> {
  readonly choice: T;
  /** The other name that matched. */
  readonly alias?: string;
  /** On the first of each group, while nothing is typed. */
  readonly heading?: string;
}

const GROUPS: Record<NodeKind, string> = {
  composite: 'Composites',
  task: 'Tasks',
  condition: 'Conditions',
  decorator: 'Decorators',
  service: 'Services',
};

const MOST_FOUND = 200;

/** Every node type of these kinds and its presets: by kind, then the groups that guides name. */
export function typeChoices(guides: Guides, kinds?: readonly NodeKind[]): TypeChoice[] {
  const groups = new Map<string, TypeChoice[]>(Object.values(GROUPS).map((name) => [name, []]));
  for (const { node, title, help, icon, aliases, presets = [], ...guide } of guides.values()) {
    const { type, kind } = node;
    if (kinds && !kinds.includes(kind)) continue;
    const group = guide.group ?? GROUPS[kind];
    if (!groups.has(group)) groups.set(group, []);
    const shared = { type, kind, icon, group };
    groups
      .get(group)!
      .push(
        { ...shared, title, help, aliases, params: {} },
        ...presets.map((preset) => ({ ...shared, ...preset })),
      );
  }
  return [...groups.values()].flat();
}

/** The best matches first. A title beats an alias that matches as well, and help text comes last. */
export function search<T extends Choice>(choices: readonly T[], text: string): Found<T>[] {
  const query = text.trim();
  if (!query) {
    return choices.slice(0, MOST_FOUND).map((choice, i) => ({
      choice,
      heading: choice.group === choices[i - 1]?.group ? undefined : choice.group,
    }));
  }
  const lower = query.toLowerCase();
  const scoreOf = (name: string) => {
    const score = fuzzysort.single(query, name)?.score ?? 0;
    return score < 0.3 ? 0 : score;
  };
  const scored = choices.flatMap((choice) => {
    let best: Found<T> & { score: number } = { choice, score: scoreOf(choice.title) };
    for (const alias of choice.aliases ?? []) {
      const score = scoreOf(alias) * 0.98;
      if (score > best.score) best = { choice, alias, score };
    }
    if (best.score > 0) return best;
    return lower.length > 2 && choice.help.toLowerCase().includes(lower) ? best : [];
  });
  return scored.sort((a, b) => b.score - a.score).slice(0, MOST_FOUND);
}
