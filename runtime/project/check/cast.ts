// Traps that show only in a scene, where it is known who plays together.
import type { SceneDocument, SceneEntity } from '../../arena/scene';
import { componentOf } from '../../arena/scene';
import type { Findings } from '../../compiler/analyse';
import { placeOf, type Part } from '../../compiler/branch';
import { Report, within, type Place } from '../../compiler/report';
import { unwrittenKeys } from '../../compiler/warnings/keys';
import { keyNamesOf, messagesInScript, namesInTree } from '../../compiler/warnings/names';
import { twinKeys, twinNames, warnOfTwin, type NameUse } from '../../compiler/warnings/names';
import { oddValue } from '../../compiler/warnings/numbers';
import { Survey } from '../../compiler/warnings/survey';
import { partsIn, Writers } from '../../compiler/warnings/writers';
import { grouped } from '../../document/grouped';
import { fileKind, normalisePath } from '../../document/paths';
import type { Problem } from '../../document/problem';
import { nearTwin } from '../../document/spelling';
import { traitsOf } from '../../document/traits';
import type { Slot } from '../../engine/key-table';
import type { Guides } from '../../nodes/guide';
import { pathsGivenInTree } from './dynamic-trees';

export interface CastContext {
  readonly guides: Guides;
  analyse(tree: string): Findings | undefined;
  script(path: string): string | undefined;
  /** Whether a script or a scenario of the project may write a key, or send an event, of this name. */
  isWrittenByHand(name: string): boolean;
  /** Whether another scene has an entity or a team of this name. */
  isInAnotherScene(name: string): boolean;
}

/** The events that the arena itself sends. */
const ARENA_EVENTS = ['Hit', 'Died'];

/** One tree of the scene, with the entities that run it and the trees that its Dynamic Subtrees may run. */
interface Role {
  readonly findings: Findings;
  readonly writers: Writers;
  readonly entities: readonly SceneEntity[];
  readonly nested: readonly Findings[];
  /** The names of the keys that it, or one of `nested`, may give a value. */
  readonly given: ReadonlySet<string>;
}

export function checkCast(file: string, scene: SceneDocument, context: CastContext): Problem[] {
  const report = new Report();
  const survey = new Survey(report, context.guides);
  const byTree = grouped(scene.entities, (it) => it.behaviourTree?.tree ?? '');
  const roles = [...byTree].flatMap(([tree, entities]) => roleOf(tree, entities, context) ?? []);
  const trees = new Set(roles.flatMap(({ findings, nested }) => [findings, ...nested]));
  const names: NameUse[] = ARENA_EVENTS.map((name) => ({ kind: 'event', name, end: 'gives' }));
  // Two trees that each declare a preset of one name do not share that preset.
  names.push(...[...trees].flatMap(namesInTree).filter(({ kind }) => kind !== 'preset'));

  scene.entities.forEach((entity, index) => {
    const at = (...path: string[]) => ({ file, path: ['entities', index, ...path] });
    const { squad, values } = componentOf(entity, 'behaviourTree');
    if (entity.team) names.push({ kind: 'team', name: entity.team, place: at('team') });
    if (squad) names.push({ kind: 'squad', name: squad, place: at('behaviourTree', 'squad') });
    shortSenses(entity, at, report);
    const role = roles.find(({ entities }) => entities.includes(entity));
    const path = entity.luaScript?.script ?? '';
    const source = path && context.script(path);
    if (source) names.push(...messagesInScript({ path, source }));
    if (!role) return;
    if (source) twinKeys({ path, source }, keyNamesOf(role.findings), report);
    for (const key of role.findings.outline.scopes[0]!.seen.keys) {
      if (!Object.hasOwn(values, key.name)) continue;
      const isSetting = !role.given.has(key.name) && healthKeyOf(entity) !== key.name;
      const place = at('behaviourTree', 'values', key.name);
      oddValue(key, values[key.name], isSetting, place, `"${entity.name}" gives`, report);
    }
  });
  twinNames(names, report);
  unsentEvents(names, report, context);
  emptyBroadcasts([...trees], names, survey, context);
  for (const tree of trees) absentEntities(tree, scene, survey, context);
  for (const role of roles) {
    const { findings, writers, nested } = role;
    if (writers.hasOpenScript || (writers.hasDynamicSubtree && nested.length === 0)) continue;
    unwrittenKeys(findings, survey, (key) => isGiven(key, role, roles, context), true);
  }
  return report.problems;
}

/** An event that is declared may come from the game. */
function unsentEvents(names: readonly NameUse[], report: Report, context: CastContext): void {
  const events = names.filter(({ kind }) => kind === 'event');
  const known = new Set(events.flatMap(({ name, end }) => (end === 'takes' ? [] : name)));
  for (const { name, place } of events) {
    if (!place || known.has(name) || nearTwin(name, known) || context.isWrittenByHand(name))
      continue;
    const remedy = 'Send it, or pick another. If your game sends it, declare it.';
    report.warn(place, 'never-sent', `Nothing sends the event "${name}".`, remedy);
  }
}

/** A Broadcast that copies no key, with an event that nothing answers. */
function emptyBroadcasts(
  trees: readonly Findings[],
  names: readonly NameUse[],
  survey: Survey,
  context: CastContext,
): void {
  const parts = trees.flatMap(partsIn);
  const isBroadcast = ({ type }: Part) => traitsOf(type).event === 'sendsToOthers';
  const events = names.filter(({ kind }) => kind === 'event');
  for (const part of parts.filter(isBroadcast)) {
    const { event, keys } = survey.paramsOf(part);
    if (typeof event !== 'string' || (Array.isArray(keys) && keys.length > 0)) continue;
    const isAnswered =
      events.some(({ name, end }) => name === event && end === 'takes') ||
      trees.some((it) => (it.events.get(event)?.writes.length ?? 0) > 0) ||
      // A team's own node may listen for it.
      parts.some((it) => !isBroadcast(it) && Object.values(it.args).includes(event));
    // A near name has a warning of its own.
    const twin = nearTwin(event, new Set(events.map(({ name }) => name)));
    if (isAnswered || twin || context.isWrittenByHand(event)) continue;
    survey.report.warn(
      placeOf(part),
      'no-effect',
      `${survey.label(part)} changes nothing: its list of keys is empty, and nothing listens for the event "${event}".`,
      'List the keys that the others should be told, or have their tree answer the event.',
    );
  }
}

/** Senses that reach less far than this, in metres, end inside the entity's own body. */
const SHORTEST_SENSE = 0.3;

function shortSenses(entity: SceneEntity, at: (...path: string[]) => Place, report: Report): void {
  for (const sense of ['range', 'hearing'] as const) {
    const metres = entity.senses?.[sense];
    if (!metres || metres >= SHORTEST_SENSE) continue;
    const message = `"${entity.name}" ${sense === 'range' ? 'sees' : 'hears'} only ${metres} m, and so notices nothing.`;
    report.warn(
      at('senses', sense),
      'odd-value',
      message,
      'Correct it or, if that is meant, make it 0.',
    );
  }
}

function roleOf(tree: string, entities: SceneEntity[], context: CastContext): Role | undefined {
  const findings = tree ? context.analyse(tree) : undefined;
  if (!findings) return undefined;
  const all = new Set([findings]);
  const fromScene = entities.flatMap((it) => Object.values(it.behaviourTree?.values ?? {}));
  for (const each of all) {
    for (const value of [...pathsGivenInTree(each).map((it) => it.value), ...fromScene].flat()) {
      const path = typeof value === 'string' && fileKind(value) === 'tree' && normalisePath(value);
      const found = path && context.analyse(path);
      if (found) all.add(found);
    }
  }
  const writers = [...all].map((each) => new Writers(each));
  const given = new Set(writers.flatMap((it) => [...it.given].map(({ name }) => name)));
  return { findings, writers: writers[0]!, entities, nested: [...all].slice(1), given };
}

const healthKeyOf = (entity: SceneEntity) => entity.health && componentOf(entity, 'health').key;

/** Whether anything in the scene can give a role's key a value. */
function isGiven(key: Slot, role: Role, roles: readonly Role[], context: CastContext): boolean {
  const { name } = key;
  if (role.given.has(name)) return true;
  if (key.private) return false;
  const hasIt = ({ given, entities, findings }: Role) =>
    given.has(name) ||
    findings.keys.find(name, 'key')?.start !== undefined ||
    entities.some(
      (it) => Object.hasOwn(it.behaviourTree?.values ?? {}, name) || healthKeyOf(it) === name,
    );
  const passesItOn = ({ findings, nested }: Role) =>
    key.squad ||
    [findings, ...nested]
      .flatMap(partsIn)
      .filter(({ type }) => traitsOf(type).event === 'sendsToOthers')
      .some(({ reads }) => [...reads].some((it) => it.name === name));
  return (
    roles.some((other) => hasIt(other) && (other === role || passesItOn(other))) ||
    (context.isWrittenByHand(name) && !isLeftBySenses(key, role))
  );
}

/** Two senses write one key of this type, so one of them was probably meant to write this one. */
function isLeftBySenses({ type }: Slot, { findings }: Role): boolean {
  const senses = partsIn(findings).flatMap((part) => {
    const key = part.args[traitsOf(part.type).leavesSet ?? ''] as Slot | undefined;
    return key && key.type === type ? { key, kind: part.type } : [];
  });
  return senses.some((a) => senses.some((b) => a.key === b.key && a.kind !== b.kind));
}

/** Nodes that pick entities by name or team, where the scene has none such. */
function absentEntities(
  tree: Findings,
  scene: SceneDocument,
  survey: Survey,
  context: CastContext,
) {
  const teams = new Set(scene.entities.flatMap(({ team }) => team || []));
  const present = new Set([...teams, ...scene.entities.map(({ name }) => name)]);
  for (const part of partsIn(tree)) {
    const param = traitsOf(part.type).namesEntities;
    const written = param && part.source.params?.[param];
    if (typeof written !== 'string' || present.has(written.trim())) continue;
    const wanted = written.split(',').flatMap((word) => word.trim() || []);
    const absent = wanted.filter((name) => !present.has(name));
    const place = within(placeOf(part), 'params', param!);
    const label = survey.label(part);
    const isNobody = absent.length === wanted.length;
    for (const name of absent) {
      const twin = nearTwin(name, present);
      const what = `${isNobody ? `${label} reaches nobody: no` : 'No'} entity or team is called`;
      // A tree may well name those who are only in its other scenes.
      if (twin) warnOfTwin(survey.report, place, what, name, twin);
      else if (isNobody && !absent.some((it) => context.isInAnotherScene(it))) {
        const remedy = `Name an entity or a team of the scene${teams.size > 0 ? `, such as "${[...teams][0]}"` : ''}.`;
        survey.report.warn(place, 'nobody-named', `${what} "${name}".`, remedy);
      }
    }
  }
}
