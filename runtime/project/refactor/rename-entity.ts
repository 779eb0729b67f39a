import { originalOf } from '../../arena/check-scene';
import { entitiesCalled } from '../../arena/scenarios/check-scenario';
import type { ScenarioDocument } from '../../arena/scenarios/scenario';
import type { SceneDocument, SceneEntity } from '../../arena/scene';
import { own } from '../../document/json/shape';
import type { Declaring } from '../../document/key-set';
import { fileKind, normalisePath } from '../../document/paths';
import { seenBy } from '../../document/seen';
import { defaultOf } from '../../document/signature';
import { traitsOf } from '../../document/traits';
import { branchesOf, isTree, nodesOf } from '../../document/tree';
import type { Typed } from '../../expression/values';
import { hitAt, partsAround, type Hit } from '../index/hits';
import type { ProjectIndex } from '../index/project-index';
import { mapMember, withMember, type Spot } from '../index/reference';
import { usageAt } from '../index/usages';
import { mapEntries, mapShared } from '../keys/mentions';
import type { Surroundings } from '../keys/uses';
import { filesUsedBy } from './files-used';
import { Refusal, UNHEARD, type Report, type Rewrite } from './rewrite';
import { mapScenarioItems } from '../index/scenario-items';

export interface EntityRenaming {
  readonly scene: string;
  readonly from: string;
  readonly to: string;
}

/** The type that a key has in the tree at a path. */
type KeyTypeIn = (tree: string | undefined, key: string) => Typed | undefined;

/**
 * Renames an entity in its scene and in the scenarios that play that scene. The trees and scripts
 * that the scene runs are not changed, but listed: other scenes may share them.
 */
export function renameEntity(index: ProjectIndex, renaming: EntityRenaming): Rewrite {
  const { scene: home, from, to } = renaming;
  const scene = index.files.get('scene', home);
  if (to.trim() === '' || to === from) throw new Refusal('Enter another name for the entity.');
  if (!scene || !holds(scene, from)) throw new Refusal(`${home} has no entity called "${from}".`);
  if (holds(scene, to)) throw new Refusal(`${home} already has an entity called "${to}".`);
  const typeIn = keyTypesOf(index.surroundings);
  const renamed = namesAfter(scene, from, to);
  const users = [...index.filesNaming('file', home)].filter((it) => fileKind(it) === 'scenario');
  const used = filesUsedBy(index, [home, ...users]);

  return {
    title: `Rename entity ${from} to ${to}`,
    paths: used,
    clues: [from],
    change(path, document, report) {
      const kind = fileKind(path);
      if (path === home) return renameInScene(document as SceneDocument, from, to, typeIn, report);
      if (kind === 'scenario') {
        const scenario = document as ScenarioDocument;
        const plays = normalisePath(scenario.scene ?? '') === home;
        return plays ? renameInScenario(scenario, scene, renaming, typeIn, report) : document;
      }
      const isStale = (name: string) => renamed(name) !== name;
      if (kind === 'tree' || kind === 'keySet')
        namesInTree(index, document as Declaring, isStale).forEach(report.review);
      if (kind === 'script') {
        for (const it of index.referencesIn(path, ({ of, name }) => of === 'text' && isStale(name)))
          report.review(usageAt(index, it));
      }
      return document;
    },
  };
}

/** The entity takes its new name, and so does each entity key that starts on it or on a copy. */
export function renameInScene(
  scene: SceneDocument,
  from: string,
  to: string,
  typeIn: KeyTypeIn,
  report = UNHEARD,
): SceneDocument {
  if (!holds(scene, from) || holds(scene, to)) return scene;
  const follow = follower(namesAfter(scene, from, to), typeIn, report);
  return mapMember(scene, 'entities', (entity, member) => {
    const spot = { member, label: entity.name };
    const next = withMember(entity, 'name', follow.name(entity.name, spot, 'declares'));
    const { behaviourTree } = entity;
    if (!behaviourTree?.values) return next;
    const values = mapEntries(behaviourTree.values, (key, value) => [
      key,
      follow.value(value, key, [entity], spot),
    ]);
    return withMember(next, 'behaviourTree', withMember(behaviourTree, 'values', values));
  });
}

function renameInScenario(
  scenario: ScenarioDocument,
  scene: SceneDocument,
  { from, to }: EntityRenaming,
  typeIn: KeyTypeIn,
  report: Report,
): ScenarioDocument {
  const follow = follower(namesAfter(scene, from, to), typeIn, report);
  const isTeam = (name: string) => scene.entities.some(({ team }) => team === name);
  const isSpawner = scene.entities.some((it) => it.name === from && it.spawner);
  // In an expectation an entity's name goes before a team's, but a spawner's stands for both.
  const isInDoubt = (name: string) => isTeam(name) && (name === to || (name === from && isSpawner));

  return mapScenarioItems(scenario, (item, spot, isInput) => {
    const { entity, like, key, value } = item;
    let next = item;
    if (typeof entity === 'string') {
      if (!isInput && isInDoubt(entity)) report.review(hitOf(spot, entity, 'is also a team'));
      else next = withMember(next, 'entity', follow.name(entity, spot));
    }
    if (like) next = withMember(next, 'like', follow.name(like, spot, 'spawns a copy'));
    if (!key) return next;
    const owners = typeof entity === 'string' ? entitiesCalled(scene, entity) : scene.entities;
    return withMember(next, 'value', follow.value(value, key, owners, spot));
  });
}

function follower(renamed: (name: string) => string, typeIn: KeyTypeIn, report: Report) {
  function name(old: string, spot: Spot, tag?: string): string {
    const becomes = renamed(old);
    if (becomes !== old) report.change(hitOf(spot, old, tag, becomes));
    return becomes;
  }
  /** Text in a key of another type may be no name at all, so it is left. */
  function value<T>(old: T, key: string, owners: readonly SceneEntity[], spot: Spot): T | string {
    if (Array.isArray(old)) return mapShared(old, (it) => value(it, key, owners, spot)) as T;
    if (typeof old !== 'string' || renamed(old) === old) return old;
    const types = owners.flatMap((it) => typeIn(it.behaviourTree?.tree, key) ?? []);
    if (types.length > 0 && types.every(({ type, item = type }) => item === 'entity'))
      return name(old, spot, `value of ${key}`);
    report.review(hitOf(spot, old, `text in ${key}`));
    return old;
  }
  return { name, value };
}

/** What each name becomes. A copy's number passes over those that entities hold, so it may shift. */
function namesAfter({ entities }: SceneDocument, from: string, to: string) {
  const renamed = (name: string) => (name === from ? to : name);
  const before = entities.map(({ name }) => name);
  const after = before.map(renamed);
  const numberOf = (name: string) => Number(name.slice(name.lastIndexOf(' ')));
  const heldIn = (names: readonly string[], original: string) =>
    names.filter((name) => originalOf(name) === original).map(numberOf);

  return (name: string): string => {
    const original = originalOf(name);
    if (original === undefined || before.includes(name) || !before.includes(original))
      return renamed(name);
    let number = numberOf(name);
    number -= heldIn(before, original).filter((held) => held < number).length;
    for (const held of heldIn(after, renamed(original)).sort((a, b) => a - b))
      if (held <= number) number++;
    return `${renamed(original)} ${number}`;
  };
}

/** Finds a key's type as the tree declares it, or else as the nearest of its subtrees does. */
export function keyTypesOf({ treeAt, keySetAt, signatures: types }: Surroundings): KeyTypeIn {
  return (start, key) => {
    const paths = new Set([start]);
    for (const path of paths) {
      const tree = treeAt?.(normalisePath(path ?? '') ?? '');
      if (!tree) continue;
      const declared = seenBy(tree, keySetAt).keys.find(({ name }) => name === key);
      if (declared) return declared;
      for (const { type, params } of nodesOf(branchesOf(tree)))
        if (traitsOf(types.get(type)).calls === 'spliced' && typeof params?.tree === 'string')
          paths.add(params.tree);
    }
    return undefined;
  };
}

/** Any text may name entities, with commas between them, as Sight's and Broadcast's do. */
function namesInTree(index: ProjectIndex, tree: Declaring, fits: (name: string) => boolean) {
  const { types, guides } = index.files.catalogue();
  const partsOf = (text: unknown) =>
    typeof text === 'string' ? [text, ...text.split(',')].map((it) => it.trim()) : [];
  const hitsIn = (text: unknown, spot: Spot): Hit[] =>
    [...new Set([text].flat().flatMap(partsOf))]
      .filter(fits)
      .map((name) =>
        hitAt(spot, guides, { parts: partsAround(spot, guides, name), tag: 'mentions' }),
      );
  const inKeys = tree.keys.flatMap(({ name, value }, at) =>
    hitsIn(value, { member: ['keys', at], label: `Key ${name}` }),
  );
  const inValues = [
    hitsIn(Object.values(tree.values ?? {}).flat(), {
      member: ['values'],
      label: 'Starting values',
    }),
    ...(tree.presets ?? []).map(({ name, values }, at) =>
      hitsIn(Object.values(values).flat(), { member: ['presets', at], label: `Preset ${name}` }),
    ),
  ];
  const inNodes = [...nodesOf(isTree(tree) ? branchesOf(tree) : [])].flatMap((node) => {
    const [specs, params] = [types.get(node.type)?.params ?? {}, node.params ?? {}];
    return Object.keys({ ...specs, ...params }).flatMap((name) => {
      const spec = own(specs, name);
      if (spec && spec.type !== 'text') return [];
      const text = own(params, name) ?? (spec && defaultOf(spec));
      return hitsIn(text, { node, member: ['params', name] });
    });
  });
  return [...inKeys, ...inValues.flat(), ...inNodes];
}

function holds({ entities }: SceneDocument, name: string): boolean {
  return entities.some((it) => it.name === name);
}

function hitOf(spot: Spot, name: string, tag?: string, becomes?: string): Hit {
  return hitAt(spot, new Map(), { parts: ['', name, ''], tag, becomes });
}
