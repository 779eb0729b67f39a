import { counted } from '../../nodes/wording';
import type { MeasureReport } from './report';
import type { Measure } from './scenario';
import type { Difference, Spread } from './tally';
import { showTime } from './wording';

export function heldWords(held: number, seeds: number): string {
  return `held on ${held} of ${counted(seeds, 'seed')}`;
}

/** A measure's value with its unit. */
export function amountWords(type: Measure['type'], value: number): string {
  if (type === 'share') return `${Number((value * 100).toFixed(1))}%`;
  if (type === 'timeUntil') return showTime(value);
  return String(Math.abs(value) >= 1000 ? Math.round(value) : Number(value.toPrecision(3)));
}

/** A measure's mean; and what else there is to say of its spread, which may be nothing. */
export function spreadWords(
  { type, seconds }: Pick<MeasureReport, 'type' | 'seconds'>,
  { values, never, summary }: Spread,
): [mean: string, rest: string] {
  const amount = (value: number) => amountWords(type, value);
  if (!summary) return ['no value', 'the entity or its key was not there'];
  if (never === values.length) return ['never', `in ${amount(seconds)}`];
  const missing = values.filter((value) => value === null).length;
  const [low, high] = [amount(summary.low), amount(summary.high)];
  const notes = [
    values.length > 1 && summary.min === summary.max && 'on every seed',
    summary.min < summary.max && (low === high ? `mostly ${low}` : `mostly ${low} to ${high}`),
    never > 0 && `never on ${counted(never, 'seed')}, counted as ${amount(seconds)}`,
    missing > 0 && `no value on ${counted(missing, 'seed')}`,
  ];
  return [amount(summary.mean), notes.filter(Boolean).join('; ')];
}

/** A share's difference is in points, as is that of how often an expectation held. */
export function differenceWords(
  type: Measure['type'],
  { mean, margin, verdict }: Difference,
): [amount: string, verdict: string] {
  if (verdict === 'same') return ['', 'the same on every seed'];
  const size = (value: number) => amountWords(type, Math.abs(value)).replace(/%| s$/, '');
  const unit = type === 'share' ? ' points' : type === 'timeUntil' ? ' s' : '';
  const change = mean === null ? '' : `${mean < 0 ? '−' : '+'}${size(mean)}`;
  const amount =
    change && `${change}${size(margin ?? 0) === '0' ? '' : ` ± ${size(margin!)}`}${unit}`;
  const [higher, lower] = type === 'timeUntil' ? ['later', 'sooner'] : ['higher', 'lower'];
  const words = {
    higher,
    lower,
    'within noise': 'within the noise',
    'too few seeds': 'too few seeds to tell',
  };
  return [amount, words[verdict]];
}

/** As `differenceWords`. Where a time never came on one side, the true difference is larger than the one counted. */
export function changeWords({
  type,
  sides,
  difference,
}: MeasureReport): [amount: string, verdict: string] {
  const [amount, verdict] = differenceWords(type, difference!);
  const [first, second] = sides.map(({ never }) => never > 0);
  const isBound = first !== second && verdict === (first ? 'sooner' : 'later');
  return [amount, isBound ? `${verdict}, by at least that` : verdict];
}

/** The axis on which a measure's sides are plotted. It takes in zero, so that a small change looks small. */
export function rangeOf({ sides }: MeasureReport): [least: number, most: number] {
  const ends = sides.flatMap(({ summary }) => (summary ? [summary.min, summary.max] : []));
  const [least, most] = [Math.min(0, ...ends), Math.max(0, ...ends)];
  return least < most ? [least, most] : [0, 1];
}
