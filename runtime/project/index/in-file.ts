import type { ScenarioDocument } from '../../arena/scenarios/scenario';
import { componentOf, type SceneDocument } from '../../arena/scene';
import type { KeySetDocument } from '../../document/key-set';
import type { NodeTypesDocument } from '../../document/node-types';
import { fileKind, normalisePath } from '../../document/paths';
import type { Signatures } from '../../document/signature';
import type { TreeDocument } from '../../document/tree';
import { isKeyType } from '../../expression/values';
import { patched } from '../edit/rewrite';
import { mapEntries } from '../keys/mentions';
import { visitScript } from './in-script';
import { isTokenTag, visitDeclarations, visitLiteral, visitTree } from './in-tree';
import { mapMember, visitLoosePaths, visitNames, visitPath, visitValue } from './reference';
import { withMember, type Visit } from './reference';
import { mapScenarioItems } from './scenario-items';

export interface Setting {
  readonly signatures: Signatures;
  readonly exists: (path: string) => boolean;
}

/** Visits all that a file of any kind names. With no answers, the same document comes back. */
export function visitFile(
  path: string,
  document: unknown,
  setting: Setting,
  visit: Visit,
): unknown {
  switch (fileKind(path)) {
    case 'tree':
      return visitTree(document as TreeDocument, setting.signatures, visit);
    case 'keySet':
      return visitDeclarations(document as KeySetDocument, visit);
    case 'script':
      return visitScript(document as string, path, setting.exists, visit);
    case 'scene':
      return visitScene(document as SceneDocument, visit);
    case 'scenario':
      return visitScenario(document as ScenarioDocument, visit);
    case 'nodeTypes':
      return visitNodeTypes(document as NodeTypesDocument, setting.signatures, visit);
    default:
      return document;
  }
}

function visitScene(scene: SceneDocument, visit: Visit): SceneDocument {
  return mapMember(scene, 'entities', (entity, member) => {
    const spot = { member, label: entity.name };
    const { behaviourTree, luaScript, health } = entity;
    const tree = normalisePath(behaviourTree?.tree ?? '') ?? '';
    const key = (name: string) => visit({ ...spot, of: 'key', name, role: 'writes', tree });
    let next = entity;
    if (behaviourTree) {
      const { values, presets, squad } = behaviourTree;
      const visited = patched(behaviourTree, {
        tree: visitPath(behaviourTree.tree, spot, visit),
        squad: visitNames(squad, { ...spot, of: 'squad', role: 'uses' }, visit),
        presets: visitNames(presets, { ...spot, of: 'preset', role: 'uses' }, visit),
        values:
          values &&
          mapEntries(values, (name, value) => [
            key(name) ?? name,
            visitValue(value, { ...spot, key: name, role: 'writes', tree }, visit),
          ]),
      });
      next = withMember(next, 'behaviourTree', visited);
    }
    if (luaScript) {
      const script = visitPath(luaScript.script, spot, visit);
      next = withMember(next, 'luaScript', withMember(luaScript, 'script', script));
    }
    const mirror = health && tree && key(componentOf(entity, 'health').key);
    return mirror ? { ...next, health: { ...health, key: mirror } } : next;
  });
}

function visitScenario(scenario: ScenarioDocument, visit: Visit): ScenarioDocument {
  const scene = visitPath(scenario.scene, { member: ['scene'], label: 'Scene' }, visit);
  const atPresets = { member: ['presets'], label: 'Presets' };
  const presets = visitNames(scenario.presets, { ...atPresets, of: 'preset', role: 'uses' }, visit);
  return mapScenarioItems(patched(scenario, { scene, presets }), (item, spot, isInput) => {
    const { entity, key, event, tree, value } = item;
    const role = isInput ? 'writes' : 'reads';
    return patched(item, {
      key: key && (visit({ ...spot, of: 'key', name: key, role, entity }) ?? key),
      event: event && (visit({ ...spot, of: 'event', name: event, role: 'sends' }) ?? event),
      tree: visitPath(tree, spot, visit, 'mentions'),
      value: visitValue(value, { ...spot, key: key ?? '', role, entity }, visit),
    });
  });
}

function visitNodeTypes(
  document: NodeTypesDocument,
  types: Signatures,
  visit: Visit,
): NodeTypesDocument {
  return mapMember(document, 'nodes', (node, member) => {
    const spot = { member, label: node.title || node.type };
    visit({ ...spot, of: 'type', name: node.type, role: 'declares' });
    if (node.playsAs) visit({ ...spot, of: 'type', name: node.playsAs.type, role: 'mentions' });
    const usual = <T>(param: string, value: T) =>
      isTokenTag(types.get(node.type), param)
        ? visitNames(value, { ...spot, of: 'token', role: 'uses' }, visit)
        : visitLoosePaths(value, spot, visit);
    const { playsAs } = node;
    const params =
      playsAs?.params && mapEntries(playsAs.params, (name, it) => [name, usual(name, it)]);
    const next = patched(node, {
      script: visitPath(node.script, spot, visit),
      playsAs: playsAs && patched(playsAs, { params }),
    });
    return mapMember(next, 'params', (param) => {
      const { name, of, default: value } = param;
      if (!of) return withMember(param, 'default', usual(name, value));
      return patched(param, {
        of: isKeyType(of) ? of : visitNames(of, { ...spot, of: 'enum', role: 'uses' }, visit),
        default: visitLiteral(value, of, spot, visit),
      });
    });
  });
}
