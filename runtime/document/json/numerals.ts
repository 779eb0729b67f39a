import type { Problem } from '../problem';
import { positionsIn } from '../text';
import { keptNumber } from './kept-number';

interface Numeral {
  readonly spelling: string;
  readonly offset: number;
}

type Fault = Pick<Problem, 'severity' | 'code' | 'message' | 'remedy'> & { offset: number };

/** The numbers of a text that JavaScript would print otherwise, by the list or object that holds each. */
export class Numerals {
  private readonly held = new Map<object, Map<string, Numeral>>();

  add(holder: object, step: string | number, numeral: Numeral): void {
    if (!this.held.has(holder)) this.held.set(holder, new Map());
    this.held.get(holder)!.set(String(step), numeral);
  }

  rename(holder: object, from: string, to: string): void {
    const numeral = this.take(holder, from);
    if (numeral) this.add(holder, to, numeral);
  }

  /** For a caller that keeps the spelling, so that the number is not among the `problems`. */
  take(holder: object, step: string | number): Numeral | undefined {
    const numeral = this.held.get(holder)?.get(String(step));
    if (numeral) this.held.get(holder)!.delete(String(step));
    return numeral;
  }

  /** Replaces each of these numbers, in this member or anywhere inside it, by a `KeptNumber`. */
  keep(holder: Record<string, unknown>, step: string): void {
    if (this.held.size === 0) return;
    const [numeral, value] = [this.take(holder, step), holder[step]];
    if (numeral) holder[step] = keptNumber(numeral.spelling);
    else if (typeof value === 'object' && value !== null) {
      for (const inner of Object.keys(value)) this.keep(value as Record<string, unknown>, inner);
    }
  }

  /** The rest are read as doubles. These are the ones that a double cannot hold. */
  problems(file: string, text: string): Problem[] {
    const faults = [...this.held.values()].flatMap((each) => [...each.values()].flatMap(faultsOf));
    if (faults.length === 0) return [];
    const positionAt = positionsIn(text);
    return faults.map(({ offset, ...fault }) => ({ file, ...positionAt(offset), ...fault }));
  }
}

function faultsOf({ spelling, offset }: Numeral): Fault[] {
  const value = Number(spelling);
  if (!Number.isFinite(value)) {
    const words = { message: 'This number is too great to hold.', remedy: 'Write a smaller one.' };
    return [{ offset, severity: 'error', code: 'syntax', ...words }];
  }
  const isWhole = /^-?\d+$/.test(spelling);
  if (!isWhole || Number.isSafeInteger(value)) return [];
  const message = `This number has too many digits to hold, so it is read and saved as ${value}.`;
  const remedy = 'If it is an id, hold it as text, in quotes.';
  return [{ offset, severity: 'warning', code: 'rounded-number', message, remedy }];
}
