import { InvalidArgumentError } from 'commander';
import { numberFault, type NumberSpec } from '../../runtime/document/signature';

export const EXIT = { done: 0, errors: 1, wrongCall: 2 } as const;

/** The command was called wrongly, as against finding a fault in the project. */
export class WrongCall extends Error {}

/** Parses an option's number, written as a decimal or as a fraction such as 1/60. */
export function numberOption(range: Omit<NumberSpec, 'type'>): (text: string) => number {
  return (text) => {
    const [, top, bottom = '1'] = /^(-?[\d.]+(?:e-?\d+)?)(?:\/([\d.]+))?$/i.exec(text) ?? [];
    const value = Number(top) / Number(bottom);
    const fault = Number.isNaN(value) ? 'a number' : numberFault({ ...range }, value);
    if (fault) throw new InvalidArgumentError(`It must be ${fault}.`);
    return value;
  };
}
