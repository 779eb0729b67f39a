import type { ScenarioDocument } from '../../arena/scenarios/scenario';
import type { SceneDocument } from '../../arena/scene';
import { isObject, own } from '../../document/json/shape';
import { isTimes, type Declaring, type KeyDeclaration } from '../../document/key-set';
import { fileKind, normalisePath } from '../../document/paths';
import { sameValue } from '../../document/same-value';
import { seenBy } from '../../document/seen';
import { isTree, type TreeNode } from '../../document/tree';
import { typeLabel } from '../../expression/values';
import { patched, withParams } from '../edit/rewrite';
import { hitAt } from '../index/hits';
import { ownersOf } from '../index/key-reach';
import type { ProjectIndex } from '../index/project-index';
import { mapMember, type Spot } from '../index/reference';
import { fileOf } from '../keys/calls';
import { mapNodes } from '../keys/map-nodes';
import { convertValue, retypeKey } from '../keys/retype';
import { newProblems } from './new-problems';
import { Refusal, type Rewrite } from './rewrite';
import { mapScenarioItems } from '../index/scenario-items';

export interface Retyping extends Pick<KeyDeclaration, 'name' | 'type' | 'of'> {
  /** The key set that declares the key. */
  readonly file: string;
}

/** Gives the value that should stand where the key of one of these trees or sets is given this one. */
type Convert = <T>(value: T, owners: readonly string[], spot: Spot) => T;

/** Gives a set's key another type, and converts the values that it is given in all that inherit it. */
export function retypeEverywhere(index: ProjectIndex, retyping: Retyping): Rewrite {
  const { file, name, type, of } = retyping;
  const { signatures, keySetAt } = index.surroundings;
  const retyped = (set: Declaring) => retypeKey(set, name, { type, of }, signatures, keySetAt);
  const keyIn = (set: Declaring) => seenBy(set, keySetAt).keys.find((it) => it.name === name);
  const home = index.files.get('keySet', file);
  const [old, key] = home ? [keyIn(home), keyIn(retyped(home))] : [];
  if (!old || !key) throw new Refusal(`${file} declares no key "${name}".`);
  const inherits = (path: string) =>
    index.seenIn(path)?.keys.find((it) => it.name === name)?.file === file;
  const { guides } = index.files.catalogue();

  return {
    title: `Retype key ${name} as ${typeLabel(key)}`,
    paths: [...index.filesNaming('key', name)],
    clues: [name],
    change(path, document, report) {
      const note = (spot: Spot, was: string, becomes: string, tag: string) =>
        was !== becomes &&
        report.change(hitAt(spot, guides, { parts: ['', was, ''], becomes, tag }));
      const text = (value: unknown) => JSON.stringify(value) ?? 'unset';
      const convert: Convert = (value, owners, spot) => {
        const isOurs = owners.length > 0 && owners.every(inherits) && !isTimes(value);
        const converted = isOurs ? convertValue(value, key) : undefined;
        if (converted === undefined || sameValue(value, converted)) return value;
        note(spot, text(value), text(converted), `value of ${name}`);
        return converted as typeof value;
      };
      const kind = fileKind(path);
      if (kind === 'scene') return inScene(document as SceneDocument, name, convert);
      if (kind === 'scenario')
        return inScenario(index, path, document as ScenarioDocument, name, convert);
      if (kind !== 'tree' && kind !== 'keySet') return document;
      const next = inDeclaring(index, path, document as Declaring, name, convert);
      if (path !== file) return next;
      const spot = { member: ['keys', key.index], label: `Key ${name}` };
      note(spot, typeLabel(old), typeLabel(key), 'type');
      note(spot, text(old.value), text(key.value), 'starting value');
      return retyped(next);
    },
    breaks: (texts) => newProblems(index, texts),
  };
}

/** Changes one member of a record of values, if it has that. */
function inValues<T>(values: T, name: string, change: (value: unknown) => unknown): T {
  if (!isObject(values) || !Object.hasOwn(values, name)) return values;
  const value = change(values[name]);
  return value === values[name] ? values : { ...values, [name]: value };
}

function inDeclaring(
  { setting }: ProjectIndex,
  path: string,
  document: Declaring,
  name: string,
  convert: Convert,
): Declaring {
  const within = <T>(values: T, spot: Spot, owner = path) =>
    inValues(values, name, (value) => convert(value, [owner], spot));
  const values = within(document.values, { member: ['values'], label: 'Starting values' });
  const next = mapMember(patched(document, { values }), 'presets', (preset, member) =>
    patched(preset, { values: within(preset.values, { member, label: `Preset ${preset.name}` }) }),
  );
  function inNode(node: TreeNode): TreeNode {
    const signature = setting.signatures.get(node.type);
    return Object.entries(signature?.params ?? {}).reduce((it, [param, spec]) => {
      const [given, spot] = [own(node.params ?? {}, param), { node, member: ['params', param] }];
      let value = given;
      if (spec.type === 'keyValues')
        value = within(given, spot, normalisePath(fileOf(node, signature!, 'tree') ?? '') ?? '');
      if (spec.type === 'value' && node.params?.[spec.of] === name)
        value = convert(given, [path], spot);
      return value === given ? it : withParams(it, { [param]: value });
    }, node);
  }
  return isTree(next) ? mapNodes(next, inNode) : next;
}

function inScene(scene: SceneDocument, name: string, convert: Convert): SceneDocument {
  return mapMember(scene, 'entities', (entity, member) => {
    const { behaviourTree } = entity;
    if (!behaviourTree) return entity;
    const owners = [normalisePath(behaviourTree.tree ?? '') ?? ''];
    const values = inValues(behaviourTree.values, name, (value) =>
      convert(value, owners, { member, label: entity.name }),
    );
    return patched(entity, { behaviourTree: patched(behaviourTree, { values }) });
  });
}

function inScenario(
  index: ProjectIndex,
  path: string,
  scenario: ScenarioDocument,
  name: string,
  convert: Convert,
): ScenarioDocument {
  return mapScenarioItems(scenario, (item, spot) => {
    const { key, entity } = item;
    if (key !== name) return item;
    return inValues(item, 'value', (it) => convert(it, ownersOf(index, path, { entity }), spot));
  });
}
