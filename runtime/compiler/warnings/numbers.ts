import { isTimes } from '../../document/key-set';
import { rangeFault, sizeFault } from '../../document/odd-values';
import type { SeenKey } from '../../document/seen';
import { traitsOf } from '../../document/traits';
import type { Amount } from '../../engine/behaviour';
import type { Slot } from '../../engine/key-table';
import * as op from '../../expression/program';
import type { Findings } from '../analyse';
import { placeOf, type Branch, type Part } from '../branch';
import { within, type Place, type Report } from '../report';
import { keyIn, type Scope } from '../scope';
import { namesInScript } from './names';
import type { Survey } from './survey';
import { partsIn, type Writers } from './writers';

// Traps in numbers: two that disagree, a fraction that is lost, and a value of the wrong size.

/** What is known of a value on an expression's stack. */
interface Known {
  /** It is the key that is being written, give or take. */
  readonly isOwn?: boolean;
  readonly constant?: number;
  /** In words: the part of it that is no whole number. */
  readonly fraction?: string;
  /** In words: a fraction that has been added to the key itself. */
  readonly lost?: string;
}

const constant = (value: number): Known => ({
  constant: value,
  fraction: Number.isInteger(value) ? undefined : String(Number(value.toPrecision(4))),
});

function combined(code: number, a: Known, b: Known): Known {
  const lost = a.lost ?? b.lost;
  if (a.constant !== undefined && b.constant !== undefined) {
    if (code === op.MULTIPLY) return constant(a.constant * b.constant);
    if (code === op.DIVIDE) return constant(a.constant / b.constant);
    if (code === op.ADD) return constant(a.constant + b.constant);
    if (code === op.SUBTRACT) return constant(a.constant - b.constant);
  }
  const [isOwn, fraction] = [a.isOwn || b.isOwn, a.fraction ?? b.fraction];
  if (code === op.ADD || code === op.SUBTRACT)
    return isOwn ? { isOwn, lost: lost ?? fraction } : { fraction };
  if (code === op.MIN || code === op.MAX) return { isOwn, lost };
  // To scale a whole number and drop the rest is usual, but a share of dt() is nearly always below 1.
  return code === op.MULTIPLY && !isOwn && [a, b].some((it) => it.fraction === ELAPSED)
    ? { fraction: ELAPSED }
    : {};
}

const ELAPSED = 'a share of dt()';

/** The fraction that an expression adds to this key, or gives it outright. */
function fractionLost({ code }: op.Program, key: Slot, writers: Writers): string | undefined {
  const stack: Known[] = [];
  for (const { op: each, number, key: read } of code) {
    const [takes, gives] = op.stackUseOf(each);
    const [a = {}, b = {}, c = {}] = stack.splice(stack.length - takes);
    const start = read && !writers.given.has(read as Slot) ? (read as Slot).start : undefined;
    if (gives === 2) stack.push(a, b);
    else if (each === op.NUMBER) stack.push(constant(number));
    else if (each === op.DT) stack.push({ fraction: ELAPSED });
    else if (each === op.LOAD && read === key) stack.push({ isOwn: true });
    else if (each === op.LOAD && typeof start === 'number' && !Number.isInteger(start))
      stack.push({ fraction: `"${read!.name}", which is ${constant(start).fraction}` });
    else if (each === op.IF)
      stack.push({ ...combined(op.MIN, b, c), fraction: b.fraction ?? c.fraction });
    else stack.push(takes === 2 ? combined(each, a, b) : {});
  }
  const [{ lost, constant: value, fraction } = {}] = stack;
  return lost ?? (value === undefined ? undefined : fraction);
}

export function droppedFractions(findings: Findings, writers: Writers, report: Report): void {
  function warn(place: Place, key: Slot, what: string | undefined): void {
    if (key.type !== 'int' || what === undefined) return;
    report.warn(
      place,
      'fraction-dropped',
      `Key "${key.ownName ?? key.name}" is an int, so each write drops the fraction of ${what}.`,
      'Make the key a float, or count in whole numbers.',
    );
  }
  for (const part of partsIn(findings)) {
    for (const [name, spec] of Object.entries(part.type?.params ?? {})) {
      const key = spec.type === 'expression' && spec.of && (part.args[spec.of] as Slot | undefined);
      const program = part.args[name] as op.Program | undefined;
      if (!key || !program) continue;
      warn(within(placeOf(part), 'params', name), key, fractionLost(program, key, writers));
    }
    for (const use of part.script ? namesInScript(part.script) : []) {
      const key = part.scope.aliases?.get(use.name) ?? findings.keys.find(use.name, 'key');
      const isFractional = use.role === 'writes' && (use.type === 'float' || use.type === 'double');
      if (key && isFractional && !use.isElsewhere) warn(use.place, key, `this ${use.type}`);
    }
  }
  for (const { seen } of findings.outline.scopes) {
    for (const { name, file, index, set = {} } of seen.events) {
      for (const { key, expression } of findings.events.get(name)?.writes ?? []) {
        if (set[key.name] !== expression.source) continue;
        const place = { file, path: ['events', index, 'set', key.name] };
        warn(place, key, fractionLost(expression, key, writers));
      }
    }
  }
}

/** A mover that stops further off than the task after it reaches. */
export function shortReaches({ base, children }: Branch, survey: Survey): void {
  if (traitsOf(base.type).goesOn !== 'success') return;
  const metres = ({ args }: Part, param: string | undefined) => {
    const amount = param ? (args[param] as Amount | undefined) : undefined;
    return amount?.key ? undefined : amount?.constant;
  };
  let mover: Part | undefined;
  for (const { base: task } of children) {
    const { stopsWithin, reaches } = traitsOf(task.type);
    if (stopsWithin) mover = task;
    const param = traitsOf(mover?.type).stopsWithin;
    const [gap, range] = [mover && metres(mover, param), metres(task, reaches)];
    if (!mover || gap === undefined || range === undefined || gap <= range) continue;
    if (mover.args.target !== task.args.target) continue;
    survey.report.warn(
      within(placeOf(mover), 'params', param!),
      'out-of-reach',
      `${survey.label(mover)} stops ${gap} m from its target, and ${survey.label(task)} after it reaches only ${range} m.`,
      `Stop within ${Number((range * 0.75).toPrecision(2))} m, or lengthen the reach.`,
    );
  }
}

/**
 * Warns of a number that stands in for a key's declared one. Its size counts only for a `setting`,
 * a key that nothing writes, since a guard may well start with 1 of 100 health.
 */
export function oddValue(
  key: SeenKey,
  value: unknown,
  isSetting: boolean,
  place: Place,
  subject: string,
  report: Report,
): void {
  if (typeof value !== 'number') return;
  const outside = rangeFault(key, value);
  const fault = outside ?? (isSetting ? sizeFault(key, value) : undefined);
  if (!fault) return;
  report.warn(
    place,
    'odd-value',
    `${subject} "${key.name}" the value ${Number(value.toPrecision(6))}, which is ${fault}.`,
    outside
      ? "Correct it, or widen the key's range."
      : 'Correct it or, if it is meant, give the key a min and a max that allow it.',
  );
}

export function oddValues(
  findings: Findings,
  isUnwritten: (key: Slot) => boolean,
  report: Report,
): void {
  for (const scope of findings.outline.scopes) {
    for (const key of scope.seen.keys) {
      const isSetting = isUnwritten(keyIn(scope, findings.keys, key.name));
      for (const [declared, value, place, subject] of valuesGiven(key, scope))
        oddValue(declared, value, isSetting, place, subject, report);
    }
  }
}

function* valuesGiven(key: SeenKey, { seen, call }: Scope) {
  const { name, file, index, declaration, valueFrom } = key;
  const first = { ...key, value: declaration.value };
  const at = (file: string, ...path: (string | number)[]): Place => ({ file, path });
  yield [first, first.value, at(file, 'keys', index, 'value'), 'Its declaration gives'] as const;
  if (valueFrom !== undefined)
    yield [first, key.value, at(valueFrom, 'values', name), 'This file gives'] as const;
  if (call && Object.hasOwn(call.values, name)) {
    const place = within(call.place, 'params', 'values', name);
    yield [key, call.values[name], place, 'This call gives'] as const;
  }
  for (const preset of seen.presets) {
    if (!Object.hasOwn(preset.values, name)) continue;
    const given = preset.values[name];
    const value = isTimes(given) ? given.times * Number(key.value) : given;
    const place = at(preset.file, 'presets', preset.index, 'values', name);
    yield [key, value, place, `The preset "${preset.name}" gives`] as const;
  }
}
