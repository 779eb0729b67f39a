import { traitsOf } from '../../document/traits';
import type { Amount } from '../../engine/behaviour';
import type { Findings } from '../analyse';
import { branchesIn, partsOf, placeOf, type Branch, type Part } from '../branch';
import { within } from '../report';
import type { Survey } from './survey';
import type { Writers } from './writers';

// Times and speeds of a size that suggests a misplaced point, or milliseconds.

/** In seconds: the longest interval of a sense, and the longest wait that nothing else can end. */
const LONGEST = { sensing: 5, heldWait: 60 };

type Bounds = readonly [least: number, most: number];

/** Whether a branch, once let in, keeps its agent whatever becomes of the keys. */
const holds = ({ stack }: Branch) =>
  stack.some(({ type, args }) => traitsOf(type).holdsAbove || args.aborts === 'lowerPriority');

/** The steps that such a branch must get through before its last. */
function heldSteps(branch: Branch): Part[] {
  if (!holds(branch) || traitsOf(branch.base.type).goesOn !== 'success') return [];
  const steps = branch.children.slice(0, -1).filter(({ stack }) => stack.length === 0);
  return steps.map(({ base }) => base);
}

/** A parameter's number, where it is written out, or comes from a key with no range that nothing writes. */
function numberOf({ args, scope }: Part, param: string, writers: Writers) {
  const amount = args[param] as Amount | undefined;
  if (!amount?.key) return amount && { value: amount.constant, source: '' };
  const { key } = amount;
  const declared = scope.seen.keys.find(({ name }) => name === key.name);
  if (!declared || declared.min !== undefined || declared.max !== undefined) return undefined;
  const value = declared.declaration.value;
  if (typeof value !== 'number' || writers.given.has(key)) return undefined;
  return { value, source: ` (from "${key.name}")` };
}

export function oddSizes({ outline: { top } }: Findings, writers: Writers, survey: Survey): void {
  const branches = top ? branchesIn(top) : [];
  const held = new Set(branches.flatMap(heldSteps));
  for (const part of branches.flatMap(partsOf)) {
    const guide = survey.guideOf(part);
    const check = (param: string, title: string, unit: string, [least, most]: Bounds) => {
      const { value = 0, source } = numberOf(part, param, writers) ?? {};
      // Zero is a way to say "none", and no slip of the point.
      if (value === 0 || (value >= least && value <= most)) return;
      const limit = value > most ? `more than ${most}` : `less than ${least}`;
      survey.report.warn(
        within(placeOf(part), 'params', param),
        'odd-value',
        `The ${title.toLowerCase()} of ${survey.label(part)} is ${value} ${unit}${source}, and ${limit} ${unit} is seldom meant.`,
        'Correct it or, if it is meant, silence this.',
      );
    };
    if (traitsOf(part.type).leavesSet) check('interval', 'Interval', 's', [0, LONGEST.sensing]);
    for (const [param, { title = param, unit = '', usual } = {}] of Object.entries(
      guide?.params ?? {},
    )) {
      const isHeldWait = unit === 's' && guide!.timed && held.has(part);
      const bounds = usual ?? (isHeldWait ? ([0, LONGEST.heldWait] as const) : undefined);
      if (bounds) check(param, title, unit, bounds);
    }
  }
}
