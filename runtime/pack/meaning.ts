import { INSTRUCTION_NAMES, operandOf } from '../expression/program';
import type { PackedInstruction, PackedTree } from './format';

/** An argument as text, with keys by name, and without the way in which an expression was typed. */
export function meaningOf(arg: unknown, { keys }: Pick<PackedTree, 'keys'>): string {
  const named = ([name, operand]: PackedInstruction) =>
    operandOf(INSTRUCTION_NAMES.indexOf(name)) === 'key'
      ? [name, keys[operand as number]!.name]
      : [name, operand];
  return JSON.stringify(arg, (member, value: unknown) => {
    if (member === 'source') return undefined;
    if (member === 'key' && typeof value === 'number') return keys[value]?.name;
    const isCode = member === 'code' && Array.isArray(value) && value.every(Array.isArray);
    return isCode ? (value as unknown as PackedInstruction[]).map(named) : value;
  });
}
