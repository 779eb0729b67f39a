import type { Declaring } from '../../document/key-set';
import { fileKind, fileName, normalisePath } from '../../document/paths';
import { emptyTree, type TreeDocument } from '../../document/tree';
import { typeOfValue, zeroOf } from '../../expression/values';
import { visitDeclaring } from '../index/in-tree';
import { amend, declare } from '../keys/declarations';
import { likelyType } from '../keys/likely-type';
import { startingAs } from '../keys/sets';
import { formatValue } from '../keys/value-text';
import {
  meant,
  seenIn,
  setting,
  surroundingsOf,
  type Fix,
  type FixContext,
  type Fixer,
} from './fix';
import { usingSetsWith } from './key-sets';
import { hasSibling, renameAt, valueAt } from './members';

/** The key that a message is about, where a node may name several. */
const keyIn = (message: string) =>
  /^(?:Under .*?: )?Key "(.*)" is (?:not declared|read,)/s.exec(message)?.[1];

export const undeclaredKey: Fixer = (problem, document, context) => {
  const name = keyIn(problem.message);
  if (name === undefined) return keyOfAnotherTree(problem, document, context);
  const { signatures } = context;
  const path = problem.file;
  const respelt = meant(name, keyNames(document, context)).map((key): Fix => ({
    title: `Change to “${key}”`,
    path,
    change: (it) =>
      visitDeclaring(it as Declaring, signatures, (use) =>
        use.of === 'key' && use.name === name && use.tree === undefined ? key : undefined,
      ),
  }));
  const declared = (it: unknown) => {
    // A key set is typed as a tree with no nodes would be.
    const tree = { ...emptyTree(), ...(it as Declaring) };
    const type = likelyType(tree, name, surroundingsOf(context));
    return declare(it as Declaring, 'key', { name, type });
  };
  return [
    ...usingSetsWith('keys', name, problem, document, context),
    ...respelt,
    { title: `Declare key “${name}”`, path, change: declared },
  ];
};

const keyNames = (document: unknown, context: FixContext) =>
  seenIn(document, context).keys.map(({ name }) => name);

/** A subtree call's mapping or values, or an entity's starting values. */
const keyOfAnotherTree: Fixer = (problem, document, context) => {
  const { node, path: member = [] } = problem;
  const name = String(member.at(-1));
  const written = valueAt(document, { node, path: [...member.slice(0, -2), 'tree'] });
  const path = typeof written === 'string' && normalisePath(written);
  const tree =
    path && fileKind(path) === 'tree' && (context.documentAt(path) as TreeDocument | undefined);
  if (!tree) return [];
  const value = valueAt(document, problem);
  const isMapped = member.at(-2) === 'keys';
  const ours = isMapped
    ? seenIn(document, context).keys.find((it) => it.name === value)
    : undefined;
  const type = isMapped ? (ours?.type ?? 'bool') : (typeOfValue(value) ?? 'double');
  return [
    ...meant(name, keyNames(tree, context))
      .filter((key) => !hasSibling(document, problem, key))
      .map((key): Fix => ({
        title: `Change to “${key}”`,
        path: problem.file,
        change: (it) => renameAt(it, problem, key),
      })),
    {
      title: `Declare “${name}” in ${fileName(path)}`,
      path,
      change: (it) =>
        declare(it as TreeDocument, 'key', { name, type, ...(ours?.of && { of: ours.of }) }),
    },
    setting(`Remove “${name}” from here`, problem, undefined),
  ];
};

export const neverWritten: Fixer = ({ file, message }, document, context) => {
  const key = seenIn(document, context).keys.find(({ name }) => name === keyIn(message));
  if (!key || key.type === 'entity') return [];
  const { name } = key;
  const value = zeroOf(key);
  const change = (it: unknown) =>
    key.file === ''
      ? amend(it as Declaring, 'key', name, { value })
      : startingAs(it as Declaring, new Map([[name, value]]), surroundingsOf(context).keySetAt);
  const title = `Start “${name}” as ${formatValue(value, key) || 'empty text'}`;
  return [{ title, path: file, change }];
};
