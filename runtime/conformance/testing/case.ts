import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Value } from '../../expression/values';

export const MAIN = 'main.bt.json';

export interface Input {
  readonly step: number;
  /** Left out, agent 0. */
  readonly agent?: number;
  readonly set?: Readonly<Record<string, Value>>;
  readonly send?: string;
  readonly pause?: boolean;
  readonly interval?: number;
  /** The seconds of a turn that it takes by itself. */
  readonly stepAlone?: number;
}

/** Trees and key sets, of which `MAIN` runs, and what is done to its agent. */
export interface Run {
  readonly trees: Readonly<Record<string, object>>;
  readonly dt: number;
  readonly steps: number;
  readonly inputs: readonly Input[];
  readonly seed?: number;
  /** What each agent is spawned with. */
  readonly presets?: readonly string[];
  /** So many agents run the tree, in one squad. Left out, one runs it alone. */
  readonly agents?: number;
}

export interface Case extends Run {
  readonly name: string;
  /** For each step: `enter ID`, `success ID`, `failure ID`, `aborted ID` of tasks, `service ID`. */
  readonly expect: readonly (readonly string[])[];
  /** All that happens, in the rows of `whole-trace.ts`. */
  readonly trace?: readonly (readonly unknown[])[];
}

/** A line of `expect` starts with its agent's number where the run has `agents`. */
export function ofAgent({ agents }: Pick<Run, 'agents'>, agent: number, line: string): string {
  return agents === undefined ? line : `${agent}:${line}`;
}

export function readCases(): Case[] {
  const folder = join(import.meta.dirname, '../cases');
  return readdirSync(folder).map((file) => ({
    name: file.replace('.json', '').replaceAll('-', ' '),
    ...JSON.parse(readFileSync(join(folder, file), 'utf8')),
  }));
}
