import { emptyKeySet, type Declaring, type KeySetDocument } from '../../document/key-set';
import { FILE_ENDINGS, fileKind, fileName, normalisePath } from '../../document/paths';
import { sameValue } from '../../document/same-value';
import { seenBy, type KeySetAt } from '../../document/seen';
import { isTree, type TreeDocument } from '../../document/tree';
import { counted } from '../../nodes/wording';
import { changesBetween, planOf } from '../edit/blackboard-plan';
import { gather, hitAt, type FileHits, type Hit } from '../index/hits';
import type { Spot } from '../index/reference';
import { KeyReach } from '../index/key-reach';
import type { ProjectIndex } from '../index/project-index';
import { inheritingFrom, newClash, withCopies } from '../keys/sets';
import { pathFault } from './path-fault';
import { Refusal, type Report, type Rewrite } from './rewrite';

export interface KeysMove {
  /** The tree or key set whose own keys they are. */
  readonly file: string;
  readonly keys: readonly string[];
  /** The path of a key set, which may be new. */
  readonly to: string;
}

/**
 * Moves keys, with their enums, into a key set that their file then uses. Each tree that shares one of
 * them inherits it too, where it can, and keeps its starting value.
 */
export function moveToSet(index: ProjectIndex, move: KeysMove): Rewrite {
  const { file, keys, to } = move;
  const { source, target } = checked(index, move);
  const before = index.surroundings.keySetAt;
  const filled = (set: KeySetDocument) => withCopies(set, source, { keys }, before);
  const changed = new Map<string, Declaring>([[to, filled(target)]]);
  const after: KeySetAt = (path) =>
    (changed.get(path) as KeySetDocument | undefined) ?? before(path);
  const clash = newClash(seenBy(target, before, to), seenBy(changed.get(to)!, after, to));
  if (clash) throw new Refusal(`${to} cannot take them. ${clash}`);

  const setsOf = (path: string) => index.seenIn(path)?.sets ?? [];
  const isBound = (path: string) =>
    path === file || setsOf(path).some((set) => set === to || set === file);
  const sharers = keys.flatMap((name) =>
    [...new KeyReach(index, name).filesSharing(file)].filter((path) =>
      index.files.get('tree', path)?.keys.some((key) => key.name === name && !key.local),
    ),
  );
  // A set goes before the files that use it.
  const users = [...new Set([...[...index.filesUsing([file, to])].filter(isBound), ...sharers])]
    .filter((path) => path !== to)
    .sort((a, b) => setsOf(a).length - setsOf(b).length);
  const left = new Map<string, string>();
  function inheriting(path: string, document: Declaring): Declaring {
    const result = inheritingFrom(document, to, { before, after });
    if ('document' in result) return result.document;
    if (isBound(path)) throw new Refusal(`${path} could not use ${to}. ${result.fault}`);
    left.set(path, result.fault);
    return document;
  }
  for (const path of users) changed.set(path, inheriting(path, index.declaringAt(path)!));

  return {
    title: `Move ${keys.length === 1 ? `key ${keys[0]}` : counted(keys.length, 'key')} to ${fileName(to)}`,
    paths: [...changed.keys()],
    clues: [...keys, fileName(to)],
    blank: index.files.has(to) ? undefined : { path: to, document: target },
    change(path, document, report) {
      if (!changed.has(path)) return document;
      if (left.has(path)) {
        report.review(noteAt({}, left.get(path)!, 'keeps its own keys'));
        return document;
      }
      const old = document as Declaring;
      const next = path === to ? filled(document as KeySetDocument) : inheriting(path, old);
      reportChanges(old, next, seenBy(changed.get(to)!, after), report);
      return next;
    },
    breaks: () => changesInTrees(index, changed, after),
  };
}

function checked(index: ProjectIndex, { file, keys, to }: KeysMove) {
  const source = index.declaringAt(file);
  if (!source) throw new Refusal(`${file} cannot be read.`);
  if (keys.length === 0) throw new Refusal('Choose the keys to move.');
  for (const name of keys) {
    const key = source.keys.find((it) => it.name === name);
    if (!key) throw new Refusal(`${file} does not declare a key "${name}" itself.`);
    if (key.local)
      throw new Refusal(`The key "${name}" is local, and a key set has no local keys.`);
  }
  if (to === file) throw new Refusal('They are in that key set already.');
  if (fileKind(to) !== 'keySet') throw new Refusal(`The name must end in ${FILE_ENDINGS.keySet}.`);
  const fault = index.files.has(to) ? undefined : pathFault(to, index.files.paths());
  if (fault) throw new Refusal(fault);
  if (index.seenIn(to)?.sets.includes(file))
    throw new Refusal(`${to} uses ${file}, so the two would use each other.`);
  const target = index.files.has(to) ? index.files.get('keySet', to) : emptyKeySet();
  if (!target) throw new Refusal(`${to} cannot be read.`);
  return { source, target };
}

const noteAt = (spot: Spot, text: string, tag?: string): Hit =>
  hitAt(spot, new Map(), { parts: [text], tag });

/** `set` is what the key set will hold. */
function reportChanges(
  old: Declaring,
  next: Declaring,
  set: Pick<Declaring, 'keys'>,
  report: Report,
) {
  for (const path of next.uses?.slice(old.uses?.length) ?? [])
    report.change(noteAt({ member: ['uses'], label: 'Key sets' }, path, 'is added'));
  for (const [list, noun] of [
    ['enums', 'Enum'],
    ['keys', 'Key'],
  ] as const) {
    const only = (here: Declaring, there: Declaring, tag: string) =>
      here[list]?.forEach(({ name }, at) => {
        if (there[list]?.some((it) => it.name === name)) return;
        report.change(noteAt({ member: [list, at], label: `${noun} ${name}` }, '', tag));
      });
    only(next, old, 'is added');
    only(old, next, 'becomes inherited');
  }
  for (const [name, value] of Object.entries(next.values ?? {})) {
    if (old.values && Object.hasOwn(old.values, name)) continue;
    const spot = { member: ['values'], label: `Key ${name}` };
    report.change(noteAt(spot, JSON.stringify(value), 'keeps its starting value'));
  }
  for (const key of old.keys.filter((it) => !next.keys.includes(it))) {
    const heir = set.keys.find(({ name }) => name === key.name);
    for (const member of ['comment', 'group', 'min', 'max'] as const) {
      if (key[member] === undefined || sameValue(key[member], heir?.[member])) continue;
      report.review(
        noteAt({ label: `Key ${key.name}` }, String(key[member]), `loses its ${member}`),
      );
    }
  }
}

/** A set brings its other keys, events and presets too, which may reach the callers of those that take it up. */
function changesInTrees(
  index: ProjectIndex,
  changed: ReadonlyMap<string, Declaring>,
  keySetAt: KeySetAt,
): FileHits[] {
  const before = index.surroundings;
  const treeAt = (path: string): TreeDocument | undefined => {
    const document = changed.get(normalisePath(path) ?? '');
    return isTree(document) ? document : before.treeAt(path);
  };
  const found = gather(index.filesUsing(changed.keys()), (path) => {
    const tree = before.treeAt(path);
    const plans = tree && [
      planOf(tree, before),
      planOf(treeAt(path)!, { ...before, treeAt, keySetAt }),
    ];
    return plans ? changesBetween(plans[0], plans[1]).map((it) => noteAt({}, it)) : [];
  });
  return [...found.files];
}
