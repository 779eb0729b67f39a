import { createArena, type Arena } from '../../runtime/arena/arena';
import { defaultScene } from '../../runtime/arena/default-scene';
import { presetRemedy, presetsOfScene } from '../../runtime/arena/presets';
import { contextOf } from '../../runtime/arena/programs';
import { surveyOf } from '../../runtime/debug/play/survey-run';
import { fileKind } from '../../runtime/document/paths';
import type { Problem } from '../../runtime/document/problem';
import { inspect, runningTasks } from '../../runtime/engine/inspect';
import type { Fault } from '../../runtime/engine/trace';
import type { Engine } from '../../runtime/engine/world';
import { counted } from '../../runtime/nodes/wording';
import { locateInProject } from '../../runtime/project/check/check-file';
import { itemTypeOf, type Typed, type Value } from '../../runtime/expression/values';
import { formatValue } from '../../runtime/project/keys/value-text';
import { EXIT, WrongCall } from './call';
import { printFindings } from './findings';
import { serveJob } from './in-worker';
import { complain, harmless, Output } from './output';
import { arenaSources, openProject, problemLine, shownPath, type Project } from './project';
import type { RunJob } from './run';
import type { RunInput } from './run-inputs';
import { errorLine, logLine, traceLine } from './trace-lines';

const MOST_AGENTS_SHOWN = 20;

const output = new Output(1);

async function run(job: RunJob): Promise<number> {
  const project = await openProject(job.path);
  const { files, file = '' } = project;
  const kind = fileKind(file);
  if (kind !== 'tree' && kind !== 'scene') {
    throw new WrongCall(`"${job.path}" is no tree or scene. Name a .bt.json or .scene.json file.`);
  }
  const scene = kind === 'tree' ? defaultScene(file) : files.get('scene', file);
  if (!scene) return refuse(project, []);
  const { arena, problems } = createArena(
    { scene, sources: arenaSources(files), seed: job.seed, presets: job.preset, dt: job.dt, file },
    {
      types: files.catalogue().types,
      onWorld: (world) => listen(world, job, project),
      onScript(path) {
        // If this call never returns, what led up to it has been printed. Waiting for the reader
        // is not the script's time.
        heartbeat.onScript(undefined);
        if (path !== undefined) output.flush();
        heartbeat.onScript(path);
      },
    },
  );
  if (!arena) return refuse(project, problems);
  warnOfIdlePresets(arena);
  const survey = job.findings ? surveyOf(arena, files.catalogue().guides) : undefined;

  const inputs = job.inputs.toSorted((a, b) => a.step - b.step);
  const first = arena.agents()[0]?.entity ?? 0;
  try {
    for (let step = 0; step < job.steps && !output.isClosed; step++) {
      while (inputs[0]?.step === step) apply(arena, inputs.shift()!, first);
      arena.step();
      survey?.feed.stepped();
      output.flushIfFull();
    }
    for (const { text } of inputs.filter(({ step }) => step >= job.steps)) {
      complain(`warning: ${text} was never applied: steps count from 0, and ${job.steps} ran.`);
    }
    if (!job.trace) summarise(arena);
    if (survey) printFindings(survey.recording, project, arena.dt, output);
  } finally {
    arena.dispose();
    output.flush();
  }
  return EXIT.done;
}

/** The project's check says more than the arena does: why a subtree cannot be read, for one. */
function refuse(project: Project, fromArena: readonly Problem[]): number {
  const isError = ({ severity }: Problem) => severity === 'error';
  const checked = [...project.checker.check(project.named).values()].flat().filter(isError);
  const errors = checked.length > 0 ? checked : locateInProject(project.files, fromArena);
  for (const error of errors.filter(isError)) complain(problemLine(project, error));
  return EXIT.errors;
}

function warnOfIdlePresets({ scene, sources, presets }: Arena): void {
  const known = presetsOfScene(scene, contextOf(sources));
  for (const name of presets.filter((it) => !known.includes(it))) {
    complain(`warning: --preset ${name}: No agent has this preset. ${presetRemedy(name, known)}`);
  }
}

function listen(world: Engine, { trace, allNodes = false }: RunJob, project: Project): void {
  const print = (agent: number | undefined, members: object | undefined) =>
    members && output.line(JSON.stringify({ step: world.steps, agent, ...members }));
  if (trace) world.trace('all');
  world.on('trace', (event) => print(event.agent, traceLine(event, allNodes)));
  world.on('log', (entry) => {
    const who = entry.agent === undefined ? '' : `, agent ${entry.agent}`;
    if (trace) print(entry.agent, logLine(entry));
    else output.line(harmless(`step ${world.steps}${who}: ${entry.message}`));
  });
  const told = new Set<string>();
  world.on('error', (fault) => {
    if (trace) print(fault.agent, errorLine(fault));
    const where = placeOf(fault, project);
    if (told.has(where)) return;
    told.add(where);
    complain(`${where}: ${fault.message} (first at step ${world.steps})`);
  });
}

function placeOf({ file, line = 1, node }: Fault, project: Project): string {
  const source = file ?? node?.tree ?? project.file!;
  const position = file === undefined ? '' : `:${line}`;
  return `${shownPath(project, source)}${position}: error${node ? ` in node "${node.id}"` : ''}`;
}

function apply(arena: Arena, { text, action, entity: given }: RunInput, first: number): void {
  const entity = given ?? first;
  const agent = arena.agentOf(arena.find(entity));
  const isNew =
    action.type === 'set' && agent >= 0 && arena.world.get(agent, action.key) === undefined;
  const [refusal] = arena.apply({ ...action, entity });
  if (refusal) throw new WrongCall(`${text}: ${refusal.message} ${refusal.remedy}`);
  if (isNew) complain(`warning: ${text}: The tree has no key "${action.key}". Check its spelling.`);
}

/** Entities go by their names. */
function shownValue(arena: Arena, value: Value, type: Typed): string {
  if (type.item === 'entity')
    return `[${(value as Value[]).map((it) => shownValue(arena, it, itemTypeOf(type))).join(', ')}]`;
  const isEntity = type.type === 'entity' && typeof value === 'number';
  return isEntity ? arena.nameOf(value) : formatValue(value, type);
}

/** Where each agent stands at the end. */
function summarise(arena: Arena): void {
  const agents = arena.agents();
  output.line(`After ${counted(arena.stepCount, 'step')} (${+arena.time.toFixed(3)} s):`);
  for (const { agent, name } of agents.slice(0, MOST_AGENTS_SHOWN)) {
    const tasks = runningTasks(arena.world, agent).map((task) => task.name ?? task.id);
    output.line(harmless(`${name} (agent ${agent}) runs ${tasks.join(', ') || 'no task'}`));
    for (const key of inspect(arena.world, agent).keys) {
      if (key.role !== 'key' || key.value === undefined) continue;
      output.line(harmless(`  ${key.name} = ${shownValue(arena, key.value, key)}`));
    }
  }
  const others = agents.length - MOST_AGENTS_SHOWN;
  if (others > 0) output.line(`and ${counted(others, 'more agent')}`);
}

const { heartbeat } = serveJob(run);
