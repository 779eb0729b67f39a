import { MAX_LEVELS, MAX_NODES } from '../document/limits';
import type { NodeKind, NodeSignature } from '../document/signature';
import { traitsOf } from '../document/traits';
import { MAX_KEYS } from '../engine/key-table';
import { describeType, fitsType, NUMBER_TYPES, type Typed } from '../expression/values';
import { FAIL, OPERATIONS } from '../nodes/operations';
import { PACK_VERSION, type Pack, type PackedKey, type PackedType } from '../pack/format';
import { signatureOf } from './game-types';
import { ArgVerifier } from './verify-args';
import { verifyKeyType } from '../pack/verify-type';
import { Data, requireVersion } from '../pack/verify-data';

const OPERATION_NAMES = [...OPERATIONS.keys()];

/** The kinds of parameter that a game's own type may have. */
// prettier-ignore
const GAME_PARAM_TYPES = [
  'number', 'bool', 'text', 'event', 'signal', 'script', 'choice', 'vector', 'key', 'keys',
  'tree', 'literal',
] as const;

/**
 * Makes sure that linking and running decoded data cannot throw, hang, or touch memory that is not
 * the agent's own. Throws a `DamageError` or a `LackError`. Members that it does not know are ignored.
 */
export function verifyPack(data: unknown): Pack {
  const pack = new Data(data, '');
  requireVersion(pack, PACK_VERSION);
  const types = new Map<string, NodeSignature>();
  for (const type of pack.get('types').list()) {
    const signature = signatureOf(verifyType(type));
    type.must(!types.has(signature.type), 'the only type of its name');
    types.set(signature.type, signature);
  }
  for (const tree of pack.get('trees').list()) new TreeVerifier(tree, types).verify();
  for (const entry of pack.get('calledOnly').list()) texts(entry, 'path', 'reason');
  for (const script of pack.get('scripts').list()) texts(script, 'path', 'text');
  return data as Pack;
}

function texts(map: Data, ...names: string[]): void {
  for (const name of names) map.get(name).text();
}

function verifyType(type: Data): PackedType {
  texts(type, 'name');
  type.get('kind').oneOf(['task', 'condition', 'service']);
  type.maybe('script')?.text();
  for (const param of type.get('params').list()) {
    texts(param, 'name');
    const kind = param.get('type').known(GAME_PARAM_TYPES, 'kind of parameter');
    if (kind === 'choice') for (const option of param.get('options').list()) option.text();
    if (kind === 'vector') param.get('size').oneOf([2, 3]);
    if (kind === 'literal') {
      param.get('declared').get('type').oneOf(['enum', 'list']);
      texts(param.get('declared'), 'of');
    }
    for (const bound of ['min', 'max', 'above']) param.maybe(bound)?.number();
    for (const accepted of param.maybe('accepts')?.list() ?? []) accepted.text();
  }
  return type.value as PackedType;
}

function verifyKeys(keys: Data): readonly PackedKey[] {
  const names = new Set<string>();
  for (const key of keys.list(MAX_KEYS)) {
    const role = key.maybe('role')?.known(['timestamp', 'cooldown', 'token'], 'role of key');
    const name = `${role} ${key.get('name').text()}`;
    key.must(!names.has(name), 'the only key of its name');
    names.add(name);
    const type = key.maybe('type') && verifyKeyType(key).type;
    key.must(!role || type === 'double', 'a double, as every key with a role is');
    key.maybe('squad')?.oneOf([true]);
    const [start, typed] = [key.maybe('start'), key.value as Typed];
    start?.must(type && fitsType(start.value, typed), type ? describeType(typed) : 'left out');
    key.maybe('scope')?.oneOf(['private', 'local', 'borrowed']);
    key.maybe('ownName')?.text();
  }
  return keys.value as PackedKey[];
}

class TreeVerifier {
  private readonly args: ArgVerifier;
  private calls = 0;
  private nodes = 0;

  constructor(
    private readonly tree: Data,
    private readonly types: ReadonlyMap<string, NodeSignature>,
  ) {
    this.args = new ArgVerifier(verifyKeys(tree.get('keys')));
  }

  verify(): void {
    const { tree, args } = this;
    texts(tree, 'path', 'hash', 'shape');
    tree.get('restarts').bool();
    for (const preset of tree.maybe('presets')?.list() ?? []) this.preset(preset);
    for (const event of tree.get('events').list()) {
      texts(event, 'name');
      for (const write of event.get('writes').list()) {
        const target = args.typedKey(write.get('key'));
        args.expression(write.get('expression'), { target, draws: true });
        write.maybe('set')?.text();
      }
      for (const stamp of event.get('stamps').list()) {
        args.key(stamp.get('timestamp'), 'timestamp');
        if (stamp.maybe('clears')) args.key(stamp.get('clears'), 'timestamp');
      }
    }
    const levels: number[] = [];
    for (const call of tree.get('calls').list()) {
      const level = 1 + (levels[this.origin(call)] ?? 0);
      call.must(level <= MAX_LEVELS + 1, `within the limit of ${MAX_LEVELS} levels`);
      this.calls = levels.push(level);
      texts(call, 'tree');
      for (const alias of call.get('keys').list()) {
        texts(alias, 'name');
        args.key(alias.get('key'));
      }
    }
    if (tree.maybe('root')) this.branch(tree.get('root'), 1);
  }

  private preset(preset: Data): void {
    texts(preset, 'name');
    for (const write of preset.get('writes').list()) {
      const times = write.maybe('times')?.number();
      const key = this.args.typedKey(write.get('key'), times === undefined ? [] : NUMBER_TYPES);
      const value = write.get('value');
      if (times === undefined) value.must(fitsType(value.value, key), describeType(key));
    }
  }

  /** Gives the number of its call, or -1. */
  private origin(origin: Data): number {
    texts(origin, 'id', 'type');
    origin.maybe('name')?.text();
    return origin.maybe('call')?.index(this.calls) ?? -1;
  }

  private branch(branch: Data, level: number): void {
    branch.must(level <= MAX_LEVELS, `within the limit of ${MAX_LEVELS} levels`);
    const listed = (name: string) => branch.maybe(name)?.list() ?? [];
    const children = listed('children');
    // A decorator with no child is a leaf that fails.
    const isFail = branch.get('op').value === FAIL.type;
    const kind = this.node(branch, ['task', isFail ? 'decorator' : 'composite'], children.length);
    branch.must(
      kind === 'composite' || children.length === 0,
      'a composite, since it has children',
    );
    branch.maybe('state')?.text();
    const weight = branch.maybe('weight');
    if (typeof weight?.value === 'object') this.args.typedKey(weight.get('key'), NUMBER_TYPES);
    else weight?.must(weight.number() >= 0, '0 or more');
    if (branch.maybe('scores')) this.args.factors(branch.get('scores'));
    for (const decorator of listed('decorators')) this.node(decorator, ['decorator', 'condition']);
    for (const service of listed('services')) this.node(service, ['service']);
    for (const child of children) this.branch(child, level + 1);
  }

  private node(node: Data, kinds: readonly NodeKind[], children = 0): NodeKind {
    node.must(++this.nodes <= MAX_NODES, `within the limit of ${MAX_NODES} nodes`);
    this.origin(node);
    const op = node.maybe('op')?.known(OPERATION_NAMES, 'operation');
    const type = op ? OPERATIONS.get(op) : this.types.get(node.get('type').text());
    node.get('type').must(type, "among the pack's types");
    const kind = node.get('kind').oneOf(kinds);
    const fits = kind === type!.kind || (type === FAIL && kinds.includes('task'));
    node.get('kind').must(fits, type!.kind);
    this.args.args(node.get('args'), type!.params, children);
    for (const key of node.maybe('reads')?.list() ?? []) this.args.key(key);
    node.maybe('test')?.text();
    const { decidesBy } = traitsOf(type);
    if (decidesBy === 'timer') this.args.key(node.get('timer'), 'cooldown');
    if (decidesBy === 'token') this.args.key(node.get('token'), 'token');
    node.must(!node.maybe('undeclared'), 'without undeclared parameters');
    return kind;
  }
}
