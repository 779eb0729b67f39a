import { own } from '../../document/json/shape';
import { fileKind } from '../../document/paths';
import type { Problem } from '../../document/problem';
import { traitsOf } from '../../document/traits';
import { sameValue } from '../../document/same-value';
import type { Params, TreeDocument } from '../../document/tree';
import { BUILT_IN_GUIDES } from '../../nodes/built-in';
import { cooldown } from '../../nodes/conditions/cooldown';
import { newNode, separateIds } from '../edit/ids';
import { ancestorsOf, cardOf, findNode, placeOf } from '../edit/places';
import { attach, moveRow } from '../edit/rows';
import { changeType, setDetails, setParams } from '../edit/update';
import { missingFile } from './files';
import { meant, respelling, setting, type Fix, type FixContext, type Fixer } from './fix';
import { KEY_SET_FIXERS } from './key-sets';
import { neverWritten, undeclaredKey } from './keys';
import { valueAt } from './members';
import { MISTAKE_FIXERS, senseWrites } from './mistakes';

/** The title of the fix that every node's warning has. */
export const SILENCING = 'Silence on this node';

function editing(
  title: string,
  { file }: Problem,
  change: (tree: TreeDocument) => TreeDocument,
): Fix {
  return { title, path: file, change: (tree) => change(tree as TreeDocument) };
}

const withParams = (title: string, problem: Problem, params: Params) =>
  editing(title, problem, (tree) => setParams(tree, [problem.node!], params));

const removing =
  (title: string): Fixer =>
  (problem) => [setting(title, problem, undefined)];

const nodeOf = ({ node }: Problem, document: unknown) =>
  node === undefined ? undefined : findNode(document as TreeDocument, node);

/** The nearest composite above the problem's card. */
function parentOf({ node }: Problem, tree: TreeDocument, { signatures }: FixContext) {
  return ancestorsOf(tree, cardOf(tree, node!))
    .map((id) => findNode(tree, id))
    .find((it) => it && signatures.get(it.type)?.kind === 'composite');
}

/** Makes the parent the built-in that goes through its children as it does, reactively or not. */
const retypingParent =
  (reactive: boolean): Fixer =>
  (problem, document, context) => {
    const parent = parentOf(problem, document as TreeDocument, context);
    const now = traitsOf(parent && context.signatures.get(parent.type));
    if (!parent || !now.goesOn || Boolean(now.reactive) === reactive) return [];
    const heir = BUILT_IN_GUIDES.find(({ node }) => {
      const traits = traitsOf(node);
      return traits.goesOn === now.goesOn && Boolean(traits.reactive) === reactive;
    })!;
    const change = (tree: TreeDocument) =>
      changeType(tree, context.signatures, [parent.id], heir.node.type);
    return [editing(`Change the parent to a ${heir.title}`, problem, change)];
  };

const removingTransition: Fixer = (problem) => [
  setting('Remove the transition', { ...problem, path: problem.path?.slice(0, 3) }, undefined),
];

const FIXERS: Readonly<Record<string, Fixer>> = {
  'undeclared-key': undeclaredKey,
  'never-written': (...given) => [...senseWrites(...given), ...neverWritten(...given)],
  'missing-tree': missingFile,
  'missing-key-set': missingFile,
  'missing-script': missingFile,
  'missing-scene': missingFile,
  'unknown-type': (problem, document, { signatures }) =>
    meant(String(valueAt(document, problem)), [...signatures.keys()]).map((type) =>
      setting(`Change to ${type}`, problem, type),
    ),
  'replaces-arena-node'(problem, document) {
    const type = valueAt(document, problem);
    const at = { ...problem, path: [...problem.path!.slice(0, -1), 'playsAs'] };
    return [setting(`Play as the arena's ${String(type)}`, at, { type })];
  },
  'unknown-param'(problem, document, { signatures }) {
    const type = valueAt(document, {
      node: problem.node,
      path: [...problem.path!.slice(0, -2), 'type'],
    });
    const names = Object.keys(signatures.get(String(type))?.params ?? {});
    return respelling(problem, document, meant(String(problem.path!.at(-1)), names));
  },
  'misspelt-member': (problem, document) =>
    respelling(problem, document, /"(.+)"/.exec(problem.remedy)?.slice(1) ?? []),
  'abort-mode': (problem, document, { signatures }) => [
    ...(traitsOf(signatures.get(nodeOf(problem, document)?.type ?? '')).decidesBy
      ? []
      : [withParams('Set aborts to self', problem, { aborts: 'self' })]),
    withParams('Set aborts to none', problem, { aborts: undefined }),
  ],
  'observer-without-key'(problem, document, { signatures }) {
    const canPoll = signatures.get(nodeOf(problem, document)!.type)?.params.continuous;
    return [
      ...(canPoll
        ? [
            withParams('Make it continuous instead', problem, {
              aborts: undefined,
              continuous: true,
            }),
          ]
        : []),
      withParams('Set aborts to none', problem, { aborts: undefined }),
    ];
  },
  'observer-not-continuous': (problem) => [
    withParams('Make it continuous', problem, { continuous: true }),
  ],
  'cooldown-blocks-take-over': (problem) => [
    withParams('Let it abort lower priorities', problem, { aborts: 'lowerPriority' }),
  ],
  'token-blocks-take-over': (problem) => [
    withParams('Let it abort lower priorities', problem, { aborts: 'lowerPriority' }),
  ],
  'token-under-loop'(problem, document, { signatures }) {
    const place = placeOf(document as TreeDocument, problem.node!);
    if (place?.slot !== 'decorators') return [];
    const change = (tree: TreeDocument) =>
      attach(tree, signatures, place.parent!, newNode(tree, cooldown.type), place.index);
    return [editing('Add a Cooldown', problem, change)];
  },
  'guard-checked-once': retypingParent(true),
  'timed-under-reactive': retypingParent(false),
  'service-behind-its-gate'(problem, document, context) {
    const parent = parentOf(problem, document as TreeDocument, context);
    if (!parent) return [];
    return [
      editing('Move the service to the parent', problem, (tree) =>
        moveRow(tree, context.signatures, problem.node!, parent.id),
      ),
    ];
  },
  'duplicate-id': (problem) => [editing('Give each node its own id', problem, separateIds)],
  ...KEY_SET_FIXERS,
  ...MISTAKE_FIXERS,
  'private-squad-key': removing('Remove the value'),
  'mapped-and-valued': removing('Remove the value'),
  'unused-member': removing('Remove it'),
  'disabled-state': removingTransition,
  'missing-state': removingTransition,
};

/** The ways to mend a problem, the likeliest first. None once what it points at has gone. */
export function fixesFor(problem: Problem, context: FixContext): Fix[] {
  const document = context.documentAt(problem.file);
  const isOfNode = problem.node !== undefined && fileKind(problem.file) === 'tree';
  const node = document !== undefined && isOfNode ? nodeOf(problem, document) : undefined;
  if (document === undefined || (problem.node !== undefined && !node)) return [];
  const fixes = own(FIXERS, problem.code)?.(problem, document, context) ?? [];
  return node && problem.severity === 'warning' ? [...fixes, silencing([problem])] : fixes;
}

/** Silences warnings that are all of one node. */
function silencing(warnings: readonly Problem[]): Fix {
  const [first, second] = warnings as [Problem, Problem?];
  const title = second ? `Silence ${warnings.length} warnings on this node` : SILENCING;
  return editing(title, first, (tree) => {
    const silenced = findNode(tree, first.node!)?.silence ?? [];
    const codes = new Set([...silenced, ...warnings.map(({ code }) => code)]);
    return setDetails(tree, [first.node!], { silence: [...codes] });
  });
}

/** One list for all the problems of a node: each way to mend them once, and last the way to silence them. */
export function fixesForNode(problems: readonly Problem[], context: FixContext): Fix[] {
  const result = (fix: Fix) => ('change' in fix ? fix.change(context.documentAt(fix.path)) : fix);
  const isSame = (a: Fix, b: Fix) =>
    a.title === b.title && a.path === b.path && sameValue(result(a), result(b));
  const mends: Fix[] = [];
  const warnings: Problem[] = [];
  for (const problem of problems) {
    for (const fix of fixesFor(problem, context)) {
      if (fix.title === SILENCING) warnings.push(problem);
      else if (!mends.some((other) => isSame(fix, other))) mends.push(fix);
    }
  }
  return warnings.length > 0 ? [...mends, silencing(warnings)] : mends;
}
