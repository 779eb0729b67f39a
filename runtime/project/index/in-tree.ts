import { mapWrites } from '../../document/event-writes';
import { isObject, own } from '../../document/json/shape';
import type { Declaring, PresetDeclaration } from '../../document/key-set';
import { normalisePath } from '../../document/paths';
import { defaultOf, type NodeSignature, type ParamSpec } from '../../document/signature';
import type { Signatures } from '../../document/signature';
import { traitsOf } from '../../document/traits';
import type { TreeDocument, TreeNode } from '../../document/tree';
import { patched } from '../edit/rewrite';
import { fileOf } from '../keys/calls';
import { mapNodes } from '../keys/map-nodes';
import {
  mapEntries,
  mapOdds,
  visitExpression,
  visitParam,
  type NameKind,
  type Visitor,
} from '../keys/mentions';
import { mapMember, visitLoosePaths, visitPath, withMember } from './reference';
import type { Role, Spot, Visit } from './reference';

const ROLES = { read: 'reads', write: 'writes', both: 'reads and writes' } as const;

/** Visits all that a tree names, in detached and disabled branches too. */
export function visitTree(tree: TreeDocument, signatures: Signatures, visit: Visit): TreeDocument {
  return mapNodes(visitDeclarations(tree, visit), (node) =>
    visitTreeNode(node, signatures.get(node.type), visit),
  );
}

/** Visits what a tree and a key set both have. */
export function visitDeclarations<D extends Declaring>(document: D, visit: Visit): D {
  const named = (of: NameKind, name: string, role: Role, spot: Spot) =>
    visit({ ...spot, of, name, role }) ?? name;

  const inValues = (values: PresetDeclaration['values'], spot: Spot) =>
    mapEntries(values, (key, value) => [
      named('key', key, 'writes', spot),
      visitLoosePaths(value, spot, visit),
    ]);

  let next: Declaring = document;
  const { uses, values, presets } = next;
  if (uses) {
    const paths = mapMember({ uses }, 'uses', (path, member) =>
      visitPath(path, { member, label: 'Key sets' }, visit),
    );
    next = withMember(next, 'uses', paths.uses);
  }
  if (values)
    next = withMember(
      next,
      'values',
      inValues(values, { member: ['values'], label: 'Starting values' }),
    );
  if (presets) {
    const visited = mapMember({ presets }, 'presets', (preset, member) =>
      withMember(
        preset,
        'values',
        inValues(preset.values, { member, label: `Preset ${preset.name}` }),
      ),
    );
    next = withMember(next, 'presets', visited.presets);
  }
  next = mapMember(next, 'keys', (key, member) => {
    const spot = { member, label: `Key ${key.name}` };
    const renamed = withMember(key, 'name', named('key', key.name, 'declares', spot));
    return withMember(renamed, 'value', visitLoosePaths(key.value, spot, visit));
  });
  next = mapMember(next, 'events', (event, member) => {
    const spot = { member, label: `Event ${event.name}` };
    const renamed = withMember(event, 'name', named('event', event.name, 'declares', spot));
    return mapWrites(renamed, (key, source) => [
      named('key', key, 'writes', spot),
      visitLoosePaths(visitExpression(source, mentionsTo(visit, spot)), spot, visit),
    ]);
  });
  next = mapMember(next, 'timestamps', (timestamp, member) => {
    const { name, setOn, clears } = timestamp;
    const spot = { member, label: `Timestamp ${name}` };
    return patched(timestamp, {
      name: named('timestamp', name, 'declares', spot),
      setOn: setOn && named('event', setOn, 'hears', spot),
      clears: clears && named('timestamp', clears, 'clears', spot),
    });
  });
  return next as D;
}

function mentionsTo(visit: Visit, spot: Spot, role?: Role): Visitor {
  return ({ of, name, access }) =>
    visit({ ...spot, of, name, role: role ?? (of === 'event' ? 'hears' : ROLES[access]) }) ?? name;
}

function visitTreeNode(node: TreeNode, signature: NodeSignature | undefined, visit: Visit) {
  visit({ node, of: 'type', name: node.type, role: 'uses' });
  let { params } = node;
  for (const name in params) {
    const spec = signature && own(signature.params, name);
    const spot = { node, member: ['params', name] };
    const value = node.params![name];
    const visited = spec
      ? visitKnownParam(spec, value, signature, spot, visit)
      : visitUnknownParam(value, spot, visit);
    if (visited !== value) params = { ...params, [name]: visited };
  }
  for (const name in signature?.params) {
    const spec = signature.params[name]!;
    const value = defaultOf(spec);
    if (typeof value !== 'string' || value === '' || spec.type === 'choice') continue;
    if (node.params && Object.hasOwn(node.params, name)) continue;
    const visited = visitKnownParam(
      spec,
      value,
      signature,
      { node, member: ['params', name] },
      visit,
    );
    if (visited !== value) params = { ...params, [name]: visited };
  }
  return mapOdds(withMember(node, 'params', params), (spec, value, member) =>
    visitParam(spec, value, mentionsTo(visit, { node, member: [member] })),
  );
}

/** Nothing says what it means, so any text in it may be a name. */
function visitUnknownParam(value: unknown, spot: Spot, visit: Visit): unknown {
  if (typeof value === 'string') visit({ ...spot, of: 'text', name: value, role: 'mentions' });
  return visitLoosePaths(value, spot, visit);
}

function visitKnownParam(
  spec: ParamSpec,
  value: unknown,
  signature: NodeSignature,
  spot: Spot & { node: TreeNode },
  visit: Visit,
): unknown {
  switch (spec.type) {
    case 'tree':
    case 'script':
      return visitPath(value, spot, visit);
    case 'signal':
      if (typeof value !== 'string' || value === '') return value;
      return visit({ ...spot, of: 'signal', name: value, role: 'sends' }) ?? value;
    case 'event': {
      const role = traitsOf(signature).event === 'hears' ? 'hears' : 'sends';
      return visitParam(spec, value, mentionsTo(visit, spot, role));
    }
    case 'keyMap':
    case 'keyValues': {
      if (!isObject(value)) return value;
      const tree = normalisePath(fileOf(spot.node, signature, 'tree') ?? '') ?? '';
      const role = spec.type === 'keyMap' ? 'maps' : 'writes';
      const theirs = mapEntries(value, (name, entry) => [
        visit({ ...spot, of: 'key', name, role, tree }) ?? name,
        entry,
      ]);
      return spec.type === 'keyMap'
        ? visitParam(spec, theirs, mentionsTo(visit, spot, 'maps'))
        : visitLoosePaths(theirs, spot, visit);
    }
    default:
      return visitLoosePaths(visitParam(spec, value, mentionsTo(visit, spot)), spot, visit);
  }
}
