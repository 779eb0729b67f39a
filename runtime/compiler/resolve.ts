import { normalisePath } from '../document/paths';
import { traitsOf } from '../document/traits';
import type { Amount } from '../engine/behaviour';
import { addressOf } from '../engine/template';
import type { CheckSite } from '../nodes/node-type';
import { placeOf, type Branch, type Part } from './branch';
import type { Compilation } from './compilation';
import { useKey } from './names';
import { resolveOdds } from './odds';
import { resolveParams } from './params';
import { within } from './report';

/** Gives every node of a branch its arguments, in pre-order, and reports what its type refuses. */
export function resolveBranch(
  branch: Branch,
  under: Part | undefined,
  compilation: Compilation,
): void {
  for (const part of branch.stack) {
    resolve(part, [], compilation);
    if (part.info.kind === 'condition') checkObserver(part, under, compilation);
  }
  resolve(branch.base, branch.children, compilation);
  for (const part of branch.services) {
    resolve(part, [], compilation);
    checkPeriod(part, compilation);
  }
  for (const child of branch.children) resolveBranch(child, branch.base, compilation);
  resolveOdds(branch, under, compilation);
}

function resolve(part: Part, children: readonly Branch[], compilation: Compilation): void {
  const { type } = part;
  if (!type || !resolveParams(part, children, compilation)) return;
  type.check?.(part.args as never, siteOf(part, children, compilation));
  if (type.script !== undefined) findScript(part, type.script, compilation);
}

function siteOf(part: Part, children: readonly Branch[], compilation: Compilation): CheckSite {
  const { report, keys } = compilation;
  const place = placeOf(part);
  return {
    children: children.map(({ head, isTask }) => ({ id: head.source.id, isTask })),
    error: (code, message, remedy, param) =>
      report.error(param ? within(place, 'params', param) : place, code, message, remedy),
    reads: (name) => void part.reads.add(useKey(name, part.scope, place, compilation)),
    token: (tag) => (part.token = keys.shared(tag, 'token')),
    timer: (tag) =>
      (part.timer = tag
        ? keys.shared(tag, 'cooldown')
        : keys.private(`/${addressOf(part.info)}`, 'cooldown')),
  };
}

/** The script that a node's type runs. */
function findScript(part: Part, written: string, { sources, report }: Compilation): void {
  const path = normalisePath(written);
  const source = path === undefined ? undefined : sources.script(path);
  if (source !== undefined) part.script = { path: path!, source };
  else {
    const message = `${report.titleOf(part.source.type)} runs the script "${written}", which is missing or cannot be read.`;
    const remedy = 'Create it, or give the type another. Paths start at the project folder.';
    report.error(placeOf(part), 'missing-script', message, remedy);
  }
}

function checkObserver(part: Part, under: Part | undefined, { report }: Compilation): void {
  // A condition with no such parameter may still have been given a mode, which is refused below.
  const aborts = Object.hasOwn(part.type!.params, 'aborts')
    ? part.args.aborts
    : part.source.params?.aborts;
  const abortsLower = aborts === 'lowerPriority' || aborts === 'both';
  if (!abortsLower && aborts !== 'self') return;
  const place = within(placeOf(part), 'params', 'aborts');
  const { decidesBy } = traitsOf(part.type);
  if (decidesBy === 'chance' || (!decidesBy && part.reads.size === 0)) {
    const remedy =
      decidesBy === 'chance'
        ? 'Remove aborts.'
        : 'Set aborts to none, and make it continuous to have it tested on every step.';
    const message = 'It has an abort mode but observes no key, so it can never fire.';
    return report.error(place, 'observer-without-key', message, remedy);
  }
  const parent = under?.type;
  const allowed =
    under !== undefined && (parent?.kind !== 'composite' || traitsOf(parent).prioritised);
  if (abortsLower && !allowed) {
    const message = `Under ${parent ? `this ${report.titleOf(parent.type)}` : 'the Root'} there are no lower priorities to abort.`;
    const remedy = `Set aborts to ${decidesBy ? 'none' : 'self'}, or put the node under a Selector, Sequence or Priority.`;
    report.error(place, 'abort-mode', message, remedy);
  }
}

function checkPeriod(service: Part, { report }: Compilation): void {
  const { interval, deviation } = service.args as { interval?: Amount; deviation?: Amount };
  if (!interval || !deviation || interval.key || deviation.constant <= interval.constant) return;
  report.error(
    within(placeOf(service), 'params', 'deviation'),
    'bad-param',
    `The deviation, ${deviation.constant} s, is more than the interval, ${interval.constant} s.`,
    'Lower the deviation or raise the interval.',
  );
}
