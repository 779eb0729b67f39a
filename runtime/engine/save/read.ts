import { ProblemError } from '../../document/problem';
import { DamageError } from '../../pack/cbor';
import { unseal } from '../../pack/file';
import { Data, LackError, requireVersion } from '../../pack/verify-data';
import { equip } from '../agent';
import type { LoadReport, TreeChange } from '../api';
import { replaceWorld, saveWorld } from '../checkpoint';
import type { Edition } from '../edition';
import { setPace } from '../pace';
import { IDS, Phase, Real, slotOf, SLOTS, Word } from '../roster';
import type { Run } from '../run';
import { adoptKeys } from '../squad-keys';
import { writeStarts } from '../starts';
import { countHolds, touchTags } from '../tokens';
import { eachUnsaved, enterAgain } from '../unsaved';
import type { Engine } from '../world';
import { SAVE_FORMAT, SAVE_VERSION } from './format';
import { carryKeys, declaredKeys, readKeys, valuesOf } from './read-keys';
import { readInstances } from './read-nodes';
import { findTrees, fits } from './read-trees';

/** All is first built in `draft`, an empty world, so that a refusal leaves `world` as it was. */
export function loadSave(
  world: Engine,
  draft: Engine,
  bytes: Uint8Array,
  edition: Edition,
): LoadReport {
  let lua, changes, loadLua;
  try {
    const save = new Data(unseal(bytes, SAVE_FORMAT, 'save'), '');
    requireVersion(save, SAVE_VERSION);
    changes = fill(draft, save, edition);
    lua = save.maybe('lua');
    loadLua = world.extensions.get('lua')?.read?.(lua);
  } catch (error) {
    throw refusalFor(error);
  }
  // A load does not undo a reload: templates that the game kept from before the reload are still
  // out of date.
  draft.reloaded = world.reloaded;
  world.source ??= edition.source;
  replaceWorld(world, saveWorld(draft));
  const scriptsKept = loadLua?.(changes);
  eachUnsaved(world, enterAgain);
  return { changes, scriptsRestarted: !!lua && !scriptsKept };
}

function refusalFor(error: unknown): unknown {
  const isNewer = error instanceof LackError;
  // A `RangeError` means that the save is past one of the world's own limits.
  if (!isNewer && !(error instanceof DamageError || error instanceof RangeError)) return error;
  const [code, fault, remedy] = isNewer
    ? ['newer-save', 'too new', 'Load it with the version of the game that saved it.']
    : ['damaged-save', 'damaged', 'Load an earlier one, and store saves as binary.'];
  const message = `The save is ${fault}. ${error.message}`;
  return new ProblemError([{ severity: 'error', code, file: 'save', message, remedy }]);
}

function fill(world: Engine, save: Data, edition: Edition): TreeChange[] {
  const agents = save.get('agents').list(SLOTS);
  world.seed = save.get('seed').index(2 ** 32) | 0;
  world.steps = save.get('steps').index(2 ** 53);
  world.time = save.get('time').number();
  world.turn = save.get('turn').index(SLOTS + 1) * Real.Count;
  fillRoster(world, agents, save.get('free').list(SLOTS));
  const declared = declaredKeys(save.get('keys'));
  const trees = findTrees(save.get('trees'), edition);
  const treeAt = (place: Data) => trees[place.index(trees.length)]!;
  const changes = new Map<string, TreeChange>();
  /** Writes that reach other members of a squad, and so must wait until all agents are loaded. */
  const afterwards: (() => void)[] = [];

  for (const agent of agents) {
    const id = agent.get('id').value as number;
    const saved = agent.get('instances');
    const instances = saved.list().map((it) => [treeAt(it.get('tree')), it] as const);
    const entered = agent.maybe('entered')?.list().map(treeAt) ?? [];
    const own = instances[0]?.[0];
    saved.must(own && !own.above, "a list that begins with the agent's own tree");
    const { template, presets } = own!;
    const carriesOn = instances.every(([tree]) => fits(tree));
    const tuned = [own!, ...entered].filter(({ outcome }) => outcome === 'tuned');
    const values = valuesOf(agent, declared);

    world.assign(slotOf(id) * Real.Count, template!);
    if (presets.length > 0) world.presets.set(id, presets);
    world.visit(id, (run) => {
      readRecord(run, agent);
      equip(run);
      if (!carriesOn) return carryKeys(run, values);
      readKeys(run, agent, declared, values);
      readInstances(run, agent, instances);
      if (agent.flag('stopped')) world.roster.setStage(run.record, Phase.Stopped);
      const inner = entered.filter(fits).map((tree) => tree.template!);
      const isUnder = inner.every((it) => template!.nested.includes(it));
      agent.get('entered').must(isUnder, "dynamic subtrees of the agent's own tree");
      if (inner.length > 0) world.entered.set(id, inner);
    });
    const squad = agent.maybe('squad');
    if (squad) {
      squad.must(squad.text(), 'a name');
      world.squads.add(id, squad.text());
      world.visit(id, countHolds);
    }

    if (carriesOn && tuned.length === 0) continue;
    const outcome = carriesOn ? 'tuned' : own!.outcome === 'missing' ? 'missing' : 'swapped';
    const tree = template!.path;
    const name = `${outcome} ${tree}`;
    if (!changes.has(name)) changes.set(name, { tree, outcome, agents: [] });
    changes.get(name)!.agents.push(id);
    afterwards.push(() =>
      world.visit(id, (run) => {
        if (carriesOn) return tuned.forEach(({ starts }) => writeStarts(run, starts));
        for (const [{ role, name }, value] of values)
          if (role === 'token' && value !== undefined) touchTags(run, name);
        adoptKeys(run);
      }),
    );
  }
  for (const finish of afterwards) finish();
  return [...changes.values()];
}

/** Gives every slot its id, and frees those that were free, in their order. */
function fillRoster({ roster }: Engine, agents: Data[], free: Data[]): void {
  const ids = agents.map((agent) => agent.get('id')).concat(free);
  const unused = new Set(ids.map(() => roster.add()));
  ids.forEach((saved, i) => {
    const id = saved.index(IDS);
    const record = slotOf(id) * Real.Count;
    saved.must(unused.delete(record), 'the only one in its slot, with no slot left out');
    roster.memory.i32[record * 2 + Word.Id] = id;
    if (i >= agents.length) roster.remove(record);
  });
}

function readRecord(run: Run, agent: Data): void {
  const { record, world } = run;
  const { i32, f64 } = run.records;
  i32[record * 2 + Word.Entity] = agent.get('entity').index(2 ** 31);
  i32[record * 2 + Word.Random] = agent.get('random').index(2 ** 32);
  f64[record + Real.Clock] = agent.get('clock').number();
  const paused = agent.flag('paused');
  const interval = agent.maybe('interval')?.number() ?? 0;
  const lastTurn = agent.maybe('lastTurn')?.number() ?? world.time;
  agent.get('interval').must(interval >= 0, '0 or more');
  agent.get('lastTurn').must(lastTurn <= world.time, "no later than the world's time");
  // An agent that a step's budget has left behind must catch up on its next turn, as after an
  // interval.
  if (paused || interval > 0 || lastTurn < world.time) setPace(run, paused, interval);
  f64[record + Real.LastTurn] = lastTurn;
}
