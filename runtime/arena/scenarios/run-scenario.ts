import { fileKind } from '../../document/paths';
import { hasErrors, type Problem } from '../../document/problem';
import type { Fault } from '../../engine/trace';
import type { Guides } from '../../nodes/guide';
import { type Arena, type ArenaOptions, type ArenaSetup, createArena, DEFAULT_DT } from '../arena';
import type { ArenaSources } from '../input';
import { contextOf } from '../programs';
import type { SceneDocument } from '../scene';
import { checkScenario, sceneOf } from './check-scenario';
import { visitor, type Visits } from './coverage';
import { Judge } from './judge';
import { Meter } from './meter';
import { DEFAULT_SEED, type ScenarioDocument, type ScenarioInput } from './scenario';
import { describeExpectation, nodeNamer, showTime, type NodeNamer } from './wording';

/** A scenario with all that it needs. Plain data. */
export interface Trial {
  readonly file: string;
  readonly scenario: ScenarioDocument;
  /** The file that the scenario names, where that is a scene. */
  readonly scene: SceneDocument | undefined;
  readonly sources: ArenaSources;
}

export interface Failure {
  /** The expectation or input in the scenario's file. Empty for an error in a script. */
  readonly path: readonly [list: 'expectations' | 'inputs', index: number] | readonly [];
  /** The step, from 0, after which it shows. */
  readonly step: number;
  /** The one to look at; -1 with none. */
  readonly entity: number;
  /** What was expected and what happened, each as a sentence. */
  readonly expected: string;
  readonly found: string;
}

export interface Verdict {
  /** Errors that kept it from being played. */
  readonly problems: readonly Problem[];
  /** In order of time. */
  readonly failures: readonly Failure[];
  /** For each of the scenario's: null with nothing to measure, and Infinity for "never". */
  readonly measures: readonly (number | null)[];
  readonly steps: number;
  readonly visits: Visits;
}

export function hasPassed({ problems, failures }: Verdict): boolean {
  return problems.length === 0 && failures.length === 0;
}

/** The verdict on a scenario that could not be played. */
export function unplayed(problems: readonly Problem[]): Verdict {
  const errors = problems.filter(({ severity }) => severity === 'error');
  return { problems: errors, failures: [], measures: [], steps: 0, visits: new Map() };
}

function contextFor({ sources, scene }: Trial) {
  return { ...contextOf(sources), scene: () => scene };
}

/** What an arena needs to play the same run as `runScenario` does. Nothing without its scene. */
export function setupOf(trial: Trial): ArenaSetup | undefined {
  const { scenario, sources } = trial;
  const scene = sceneOf(scenario, contextFor(trial));
  const file = fileKind(scenario.scene ?? '') === 'scene' ? scenario.scene : undefined;
  const { seed = DEFAULT_SEED, presets } = scenario;
  return scene && { scene, file, sources, seed, presets, dt: DEFAULT_DT };
}

/** The inputs in the order in which they are applied, each with its index in the file. */
export function scheduleOf({
  inputs,
}: ScenarioDocument): { step: number; input: ScenarioInput; index: number }[] {
  return inputs
    .map(({ at, ...input }, index) => ({ step: Math.round(at / DEFAULT_DT), input, index }))
    .sort((a, b) => a.step - b.step);
}

/** Plays to the end of the last expectation or measure. An error in a script or a refused input fails it too. */
export function runScenario(
  trial: Trial,
  options: Omit<ArenaOptions, 'onWorld'> & {
    readonly guides: Guides;
    onStep?(done: number, steps: number): void;
  },
): Verdict {
  const { file, scenario } = trial;
  const context = contextFor(trial);
  const ownProblems = checkScenario(file, scenario, context);
  if (hasErrors(ownProblems)) return unplayed(ownProblems);
  const { arena, problems } = createArena(setupOf(trial)!, options);
  if (!arena) return unplayed(problems);

  const nameOf = nodeNamer(context, options.guides);
  const failures: Failure[] = [];
  const visits: Visits = new Map();
  const visit = visitor(visits);
  const judges = scenario.expectations.map((expectation) => new Judge(expectation, arena, nameOf));
  const meters = (scenario.measures ?? []).map((measure) => new Meter(measure, arena));
  const followers = [...judges, ...meters];
  const watches = followers.flatMap((it) => it.watches);
  const faults = new Set<string>();
  arena.world.trace('all');
  arena.world.on('trace', (event) => {
    visit(event);
    for (const watch of watches) watch.hear(event);
  });
  arena.world.on('error', (fault) => {
    const key = `${fault.file}:${fault.line}:${fault.node?.id}`;
    if (!faults.has(key)) failures.push(faultFailure(arena, fault, nameOf));
    faults.add(key);
  });

  const schedule = scheduleOf(scenario).reverse();
  const steps = Math.max(schedule[0]?.step ?? 0, ...followers.map((it) => it.lastStep)) + 1;
  for (let step = 0; step < steps; step++) {
    while (schedule.at(-1)?.step === step) {
      const { input, index } = schedule.pop()!;
      for (const { message } of arena.apply(input)) {
        const expected = `The ${input.type} input at ${showTime(arena.time)} is accepted.`;
        failures.push({ path: ['inputs', index], step, entity: -1, expected, found: message });
      }
    }
    arena.step();
    for (const follower of followers) follower.afterStep(step);
    for (const watch of watches) watch.endStep();
    options.onStep?.(step + 1, steps);
  }

  judges.forEach(({ breach }, index) => {
    const expected = `${describeExpectation(scenario.expectations[index]!, arena.scene, nameOf)}.`;
    if (breach) failures.push({ path: ['expectations', index], expected, ...breach });
  });
  const verdict = {
    problems: [],
    failures: failures.toSorted((a, b) => a.step - b.step),
    measures: meters.map(({ value }) => value),
    steps,
    visits,
  };
  arena.dispose();
  return verdict;
}

function faultFailure(
  arena: Arena,
  { agent, node, file, line, message }: Fault,
  nameOf: NodeNamer,
): Failure {
  const place = file ? `${file}:${line ?? 1}` : node ? nameOf(node.tree, node.id) : 'the run';
  return {
    path: [],
    step: arena.stepCount,
    entity: agent === undefined ? -1 : arena.entityOf(agent),
    expected: 'Nothing goes wrong.',
    found: `At ${showTime(arena.time + arena.dt)}, in ${place}: ${message}`,
  };
}
