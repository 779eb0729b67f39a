import { KEY_TYPES } from '../expression/values';
import type { FileFormat } from './json/load';
import { ANY, BOOL, COMMENT, NUMBER, TEXT, choice, implied, list, map } from './json/shape';
import { object, orElse, required, vector, type Meaning, type Shape } from './json/shape';
import { TREE_FORMAT, TREE_VERSION } from './tree';

export const ORIGIN = implied(map(TEXT), {});

/** What is meant by the members that only the compiler judges. */
export interface TreeMeanings {
  readonly type?: Meaning;
  readonly params?: Meaning;
  readonly keyValue?: Meaning;
}

/** Whatever the type `TreeDocument` allows has this shape, so a tree that saves also loads. */
export function treeFormat(meanings: TreeMeanings = {}): FileFormat {
  const nodeMembers: Record<string, Shape> = {
    id: TEXT,
    type: required({ is: 'any', loads: TEXT, meant: meanings.type }),
    name: implied(TEXT, ''),
    comment: COMMENT,
    disabled: implied(BOOL, false),
    weight: implied(NUMBER, 1),
    silence: implied(list(TEXT), []),
    params: implied({ is: 'any', loads: map(ANY), meant: meanings.params }, {}),
    origin: ORIGIN,
  };
  const node = object(nodeMembers);
  for (const name of ['decorators', 'services', 'children']) {
    nodeMembers[name] = implied(list(node), []);
  }

  const name = required(TEXT);
  const about = { comment: COMMENT, origin: ORIGIN };
  const key = object({
    name,
    type: required(choice(...KEY_TYPES)),
    value: { is: 'any', meant: meanings.keyValue },
    local: implied(BOOL, false),
    ...about,
  });
  const event = object({
    name,
    set: implied({ is: 'map', of: TEXT, orderIn: 'setOrder' }, {}),
    setOrder: implied(list(TEXT), []),
    ...about,
  });
  const timestamp = object({ name, setOn: required(TEXT), clears: TEXT, ...about });

  return {
    name: TREE_FORMAT,
    version: TREE_VERSION,
    noun: 'a tree',
    members: {
      comment: COMMENT,
      whenFinished: implied(choice('restart', 'stop'), 'restart'),
      origin: ORIGIN,
      keys: orElse(list(key), []),
      events: orElse(list(event), []),
      timestamps: orElse(list(timestamp), []),
      root: node,
      detached: orElse(list(node), []),
      notes: orElse(list(object({ id: TEXT, text: required(TEXT) })), []),
      layout: orElse({ is: 'map', of: vector(2), sorted: true }, {}),
    },
  };
}
