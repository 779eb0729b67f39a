import { defineFormat, type FormatOf } from './json/format';
import { ANY, BOOL, COMMENT, NUMBER, TEXT, choice, derived } from './json/shape';
import { either, since } from './json/shape';
import { implied, list, map, meaning, objectOf, orElse, required, vector } from './json/shape';
import type { Meaning, MembersOf } from './json/shape';
import { addedIn } from './json/versions';
import { declaringMembers, ORIGIN } from './key-set-format';
import { BINDING } from './param-shapes';
import { factorsOf } from './scores';
import { SCORES } from './scores-shape';
import { TREE_FORMAT, TREE_VERSION } from './tree';
import type { Note, TreeDocument, TreeNode } from './tree';

/** What is meant by the members that only the compiler judges. */
export interface TreeMeanings {
  readonly type?: Meaning;
  readonly params?: Meaning;
  readonly keyValue?: Meaning;
}

/** Whatever the type `TreeDocument` allows has this shape, so a tree that saves also loads. */
export function treeFormat(meanings: TreeMeanings = {}): FormatOf<TreeDocument> {
  // A node holds nodes, so its shape is made first and given its members afterwards.
  const nodeMembers = {} as MembersOf<TreeNode>;
  const node = objectOf<TreeNode>(nodeMembers);
  const nodes = implied(list(node), []);
  Object.assign(nodeMembers, {
    id: derived(TEXT),
    type: required(meaning(TEXT, meanings.type)),
    name: implied(TEXT, ''),
    comment: COMMENT,
    disabled: implied(BOOL, false),
    weight: implied(either(NUMBER, since(2, BINDING)), 1),
    scores: implied(
      since(
        (it) => (factorsOf(it).length > 0 ? 2 : undefined),
        meaning(ANY, () => SCORES),
      ),
      [],
    ),
    silence: implied(list(TEXT), []),
    params: implied(meaning(map(ANY), meanings.params), {}),
    origin: ORIGIN,
    decorators: nodes,
    services: nodes,
    children: nodes,
  } satisfies MembersOf<TreeNode>);

  return defineFormat<TreeDocument>({
    name: TREE_FORMAT,
    version: TREE_VERSION,
    migrations: [addedIn(2)],
    noun: 'a tree',
    members: {
      comment: COMMENT,
      whenFinished: implied(choice('restart', 'stop'), 'restart'),
      origin: ORIGIN,
      ...declaringMembers(2, meanings.keyValue),
      root: node,
      detached: orElse(list(node), []),
      notes: orElse(list(objectOf<Note>({ id: derived(TEXT), text: required(TEXT) })), []),
      layout: orElse(map(vector(2), { sorted: true }), {}),
    },
  });
}
