import { mapWrites } from '../../document/event-writes';
import { isObject, own } from '../../document/json/shape';
import type { Declaring, PresetDeclaration } from '../../document/key-set';
import { normalisePath } from '../../document/paths';
import { defaultOf, type NodeSignature, type ParamSpec } from '../../document/signature';
import type { Signatures } from '../../document/signature';
import { traitsOf } from '../../document/traits';
import { isTree, type TreeDocument, type TreeNode } from '../../document/tree';
import { quoteName } from '../../expression/tokens';
import { optionsIn } from '../../expression/uses';
import { isKeyType } from '../../expression/values';
import { patched } from '../edit/rewrite';
import { fileOf } from '../keys/calls';
import { mapNodes } from '../keys/map-nodes';
import { mapEntries, mapExpressions, mapOdds, visitParam, type Visitor } from '../keys/mentions';
import { mapMember, visitLoosePaths, visitNames, visitPath, visitValue } from './reference';
import { withMember, type Role, type Spot, type Subject, type Visit } from './reference';

const ROLES = { read: 'reads', write: 'writes', both: 'reads and writes' } as const;

/** Visits all that a tree names, in detached and disabled branches too. */
export function visitTree(tree: TreeDocument, signatures: Signatures, visit: Visit): TreeDocument {
  return mapNodes(visitDeclarations(tree, visit), (node) =>
    visitTreeNode(node, signatures.get(node.type), visit),
  );
}

/** Visits all that a tree or a key set names. */
export function visitDeclaring<D extends Declaring>(
  document: D,
  signatures: Signatures,
  visit: Visit,
): D {
  if (!isTree(document)) return visitDeclarations(document, visit);
  return visitTree(document, signatures, visit) as Declaring as D;
}

/** Visits what a tree and a key set both have. */
export function visitDeclarations<D extends Declaring>(document: D, visit: Visit): D {
  const named = (of: Subject, name: string, role: Role, spot: Spot) =>
    visit({ ...spot, of, name, role }) ?? name;

  const inValues = (values: PresetDeclaration['values'], spot: Spot) =>
    mapEntries(values, (key, value) => [
      named('key', key, 'writes', spot),
      visitValue(value, { ...spot, key, role: 'writes' }, visit),
    ]);

  let next: Declaring = mapMember(document as Declaring, 'uses', (path, member) =>
    visitPath(path, { member, label: 'Key sets' }, visit),
  );
  next = mapMember(next, 'enums', (declared, member) => {
    const { name, options } = declared;
    const spot = { member, label: `Enum ${name}` };
    return patched(declared, {
      name: named('enum', name, 'declares', spot),
      options: visitNames(options, { ...spot, of: 'option', role: 'declares', enum: name }, visit),
    });
  });
  const starts = { member: ['values'], label: 'Starting values' };
  next = withMember(next, 'values', next.values && inValues(next.values, starts));
  next = mapMember(next, 'presets', (preset, member) => {
    const spot = { member, label: `Preset ${preset.name}` };
    return patched(preset, {
      name: named('preset', preset.name, 'declares', spot),
      values: inValues(preset.values, spot),
    });
  });
  next = mapMember(next, 'keys', (key, member) => {
    const { name, of, value } = key;
    const spot = { member, label: `Key ${name}` };
    return patched(key, {
      name: named('key', name, 'declares', spot),
      of: of && !isKeyType(of) ? named('enum', of, 'uses', spot) : of,
      value: visitValue(value, { ...spot, key: name, role: 'writes' }, visit),
    });
  });
  next = mapMember(next, 'events', (event, member) => {
    const spot = { member, label: `Event ${event.name}` };
    const renamed = withMember(event, 'name', named('event', event.name, 'declares', spot));
    return mapWrites(renamed, (key, source) => [
      named('key', key, 'writes', spot),
      visitLoosePaths(
        visitNamesIn({ type: 'expression' }, source, spot, visit),
        spot,
        visit,
      ) as string,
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

export function isTokenTag(signature: NodeSignature | undefined, param: unknown): boolean {
  return param === 'tag' && traitsOf(signature).decidesBy === 'token';
}

function mentionsTo(visit: Visit, spot: Spot, role?: Role): Visitor {
  return ({ access, type, ...mention }) =>
    visit({
      ...spot,
      ...mention,
      role: role ?? (mention.of === 'event' ? 'hears' : ROLES[access]),
    }) ?? mention.name;
}

/** Visits both halves of each `Alert.Combat`. */
function visitOptions(source: string, spot: Spot, visit: Visit): string {
  let [text, copied] = ['', 0];
  for (const { of, option } of source.includes('.') ? optionsIn(source, true) : []) {
    const halves = [
      [of, { of: 'enum' }],
      [option, { of: 'option', enum: of.text }],
    ] as const;
    for (const [token, subject] of halves) {
      const wanted = visit({ ...spot, ...subject, name: token.text, role: 'reads' });
      if (wanted === undefined || wanted === token.text || token.start < copied) continue;
      text += source.slice(copied, token.start) + quoteName(wanted);
      copied = token.end;
    }
  }
  return text + source.slice(copied);
}

/** Visits the keys, events, timestamps and options in a parameter, a weight or scores. */
function visitNamesIn(spec: ParamSpec, value: unknown, spot: Spot, visit: Visit): unknown {
  const visited = visitParam(spec, value, mentionsTo(visit, spot));
  return mapExpressions(spec, visited, (source) => visitOptions(source, spot, visit));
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
    if (typeof value !== 'string' || value === '') continue;
    if (spec.type === 'choice' || spec.type === 'literal') continue;
    if (node.params && Object.hasOwn(node.params, name)) continue;
    const visited = visitKnownParam(
      spec,
      value,
      signature,
      { node, member: ['params', name] },
      visit,
    );
    // A tag is renamed in the node type that gives it.
    if (visited !== value && !isTokenTag(signature, name)) params = { ...params, [name]: visited };
  }
  return mapOdds(withMember(node, 'params', params), (spec, value, member) =>
    visitNamesIn(spec, value, { node, member: [member] }, visit),
  );
}

/** Visits the value of a team's enum or list parameter, which is `of` an enum or a key type. */
export function visitLiteral<T>(value: T, of: string, spot: Spot, visit: Visit): T {
  if (isKeyType(of)) return visitLoosePaths(value, spot, visit) as T;
  return visitNames(value, { ...spot, of: 'option', enum: of, role: 'uses' }, visit);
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
    case 'literal':
      return visitLiteral(value, spec.declared.of, spot, visit);
    case 'signal':
      return visitNames(value, { ...spot, of: 'signal', role: 'sends' }, visit);
    case 'text':
      return isTokenTag(signature, spot.member?.[1])
        ? visitNames(value, { ...spot, of: 'token', role: 'uses' }, visit)
        : visitLoosePaths(value, spot, visit);
    case 'value': {
      const owner = own(signature.params, spec.of);
      const key = spot.node.params?.[spec.of] ?? (owner && defaultOf(owner));
      const role = owner?.type === 'key' ? ROLES[owner.access] : 'reads';
      const visited = visitNamesIn(spec, value, spot, visit);
      return visitValue(visited, { ...spot, key: typeof key === 'string' ? key : '', role }, visit);
    }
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
        role === 'maps' ? entry : visitValue(entry, { ...spot, key: name, role, tree }, visit),
      ]);
      return spec.type === 'keyMap'
        ? visitParam(spec, theirs, mentionsTo(visit, spot, 'maps'))
        : theirs;
    }
    default:
      return visitLoosePaths(visitNamesIn(spec, value, spot, visit), spot, visit);
  }
}
