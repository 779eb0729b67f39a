import { grouped } from '../../document/grouped';
import { readScript } from '../../document/lua/names';
import { nearTwin, respell } from '../../document/spelling';
import { positionsIn } from '../../document/text';
import { traitsOf } from '../../document/traits';
import type { Slot } from '../../engine/key-table';
import { TEXT, type Expression } from '../../expression/program';
import type { CompiledTransition } from '../../nodes/node-type';
import type { Findings } from '../analyse';
import { placeOf, type Part } from '../branch';
import { within, type Place, type Report } from '../report';
import { partsIn } from './writers';

// Names that join two places only if both spell them alike, where one has a near twin.

export interface NameUse {
  readonly kind: keyof typeof PAIRED | keyof typeof SHARED;
  readonly name: string;
  /** For a paired kind: which end this is. A declaration is neither, and vouches for its spelling. */
  readonly end?: 'gives' | 'takes' | 'declares';
  /** Left out for a name that the host uses. */
  readonly place?: Place;
}

export interface Script {
  readonly path: string;
  readonly source: string;
}

/** Names that one place gives and another takes, with the words for an end that lacks its other. */
const PAIRED = {
  event: { gives: 'Nothing listens for the event', takes: 'Nothing sends the event' },
  signal: { gives: 'No script listens for the signal', takes: 'Nothing emits the signal' },
  text: { gives: undefined, takes: 'No key is ever given the text' },
};

/** Names that work by being used more than once. */
const SHARED = {
  cooldown: 'cooldown tag',
  token: 'token tag',
  preset: 'preset',
  team: 'team',
  squad: 'squad',
};

/** The quick fix reads both names from the remedy. */
export function warnOfTwin(report: Report, place: Place, what: string, name: string, twin: string) {
  const message = `${what} "${name}", but there is "${twin}".`;
  report.warn(place, 'near-name', message, `Change "${name}" to "${twin}".`);
}

/** A script's calls that spell out a name, each with its place. */
export function namesInScript({ path, source }: Script) {
  const positionAt = positionsIn(source);
  return readScript(source).uses.flatMap(({ string, ...use }) =>
    string ? { ...use, name: string.text, place: { file: path, ...positionAt(string.start) } } : [],
  );
}

export function messagesInScript(script: Script): NameUse[] {
  return namesInScript(script).flatMap(({ of, role, name, place }): NameUse[] => {
    if (of !== 'event' && of !== 'signal') return [];
    return [{ kind: of, name, end: role === 'sends' ? 'gives' : 'takes', place }];
  });
}

function namesInPart(part: Part): NameUse[] {
  const { type, args } = part;
  return Object.entries(type?.params ?? {}).flatMap(([param, spec]): NameUse[] => {
    const [name, place] = [args[param], within(placeOf(part), 'params', param)];
    if (spec.type === 'transitions') {
      const written = (part.source.params?.[param] ?? []) as Partial<CompiledTransition>[];
      return (Array.isArray(written) && name ? written : []).flatMap((it, at): NameUse[] => {
        if (typeof it?.on !== 'string') return [];
        return [{ kind: 'event', name: it.on, end: 'takes', place: within(place, at, 'on') }];
      });
    }
    const end = part.writes.size > 0 ? 'gives' : 'takes';
    if (spec.type === 'expression') {
      const texts = (name as Expression | undefined)?.code.filter(({ op }) => op === TEXT) ?? [];
      return texts.map(({ text }) => ({ kind: 'text', name: text, end, place }));
    }
    if (typeof name !== 'string' || name === '') return [];
    if (spec.type === 'signal') return [{ kind: 'signal', name, end: 'gives', place }];
    if (spec.type === 'value') {
      const isText = (args[spec.of] as Slot | undefined)?.type === 'string';
      return isText ? [{ kind: 'text', name, end, place }] : [];
    }
    if (spec.type === 'event') {
      const { event } = traitsOf(type);
      return [{ kind: 'event', name, end: event === 'hears' ? 'takes' : 'gives', place }];
    }
    const kind = part.token ? 'token' : part.timer && 'cooldown';
    return kind && param === 'tag' ? [{ kind, name, place }] : [];
  });
}

export function namesInTree(findings: Findings): NameUse[] {
  const parts = partsIn(findings);
  const scripts = new Map(parts.flatMap(({ script }) => (script ? [[script.path, script]] : [])));
  const seen = new Map(findings.outline.scopes.map((it) => [it.file, it.seen]));
  const declared = [...seen.values()].flatMap(({ events, timestamps, presets, keys }) => [
    ...events.map(({ name, file, index }): NameUse => {
      const place = { file, path: ['events', index, 'name'] };
      return { kind: 'event', name, end: 'declares', place };
    }),
    ...timestamps.map(({ setOn: name, file, index }): NameUse => {
      const place = { file, path: ['timestamps', index, 'setOn'] };
      return { kind: 'event', name, end: 'takes', place };
    }),
    ...presets.map(({ name, file, index }): NameUse => {
      return { kind: 'preset', name, place: { file, path: ['presets', index, 'name'] } };
    }),
    ...[...keys.map(({ value }) => value), ...presets.flatMap((it) => Object.values(it.values))]
      .filter((value) => typeof value === 'string')
      .map((name): NameUse => ({ kind: 'text', name, end: 'gives' })),
  ]);
  const once = new Map(parts.map((part) => [part.source, part]));
  return [
    ...declared,
    ...[...once.values()].flatMap(namesInPart),
    ...[...scripts.values()].flatMap(messagesInScript),
  ];
}

export function twinNames(uses: readonly NameUse[], report: Report): void {
  for (const [kind, ofKind] of grouped(uses, (use) => use.kind)) {
    if (kind in SHARED) oddOnesOut(ofKind, SHARED[kind as keyof typeof SHARED], report);
    else looseEnds(ofKind, PAIRED[kind as keyof typeof PAIRED], report);
  }
}

function oddOnesOut(uses: readonly NameUse[], noun: string, report: Report): void {
  const byName = grouped(uses, ({ name }) => name);
  // Of two that are each used once, the later is taken for the slip.
  const trusted = new Set([...byName].flatMap(([name, all]) => (all.length > 1 ? name : [])));
  for (const [name, [first]] of byName) {
    const twin = !trusted.has(name) && nearTwin(name, trusted);
    if (twin && first!.place)
      warnOfTwin(report, first!.place, `Nothing else has the ${noun}`, name, twin);
    else trusted.add(name);
  }
}

function looseEnds(
  uses: readonly NameUse[],
  words: { readonly gives: string | undefined; readonly takes: string },
  report: Report,
): void {
  const namesAt = (end: NameUse['end']) =>
    new Set(uses.flatMap((use) => (use.end === end ? use.name : [])));
  const [given, taken, declared] = [namesAt('gives'), namesAt('takes'), namesAt('declares')];
  const hosts = uses.flatMap(({ name, place }) => (place ? [] : name));
  const unheeded = ({ file }: Place) =>
    hosts.filter((host) => !uses.some(({ name, place }) => name === host && place?.file === file));
  const blamed = new Set<string>();
  for (const { name, end, place } of uses) {
    if (!place || end === 'gives' || given.has(name)) continue;
    const twin = nearTwin(name, declared.has(name) ? unheeded(place) : [...declared, ...given]);
    if (!twin) continue;
    blamed.add(name);
    warnOfTwin(report, place, words.takes, name, twin);
  }
  const heard = [...declared, ...taken].filter((name) => !blamed.has(name));
  for (const { name, end, place } of uses) {
    if (!place || !words.gives || end !== 'gives' || taken.has(name) || declared.has(name))
      continue;
    const twin = nearTwin(name, heard);
    if (twin) warnOfTwin(report, place, words.gives, name, twin);
  }
}

/** A script makes any key that it sets, so a slip there goes unnoticed. `names` are the keys that it sees. */
export function twinKeys(script: Script, names: ReadonlySet<string>, report: Report): void {
  const uses = namesInScript(script).filter((use) => use.of === 'key' && !use.isElsewhere);
  for (const { name, role, place } of uses) {
    if (names.has(name)) continue;
    // One that the script both writes and reads is a key of its own.
    const isOwn = uses.some(
      (it) => it.name === name && (it.role === 'reads') !== (role === 'reads'),
    );
    const twin = isOwn ? respell(name, names) : nearTwin(name, names);
    if (twin) warnOfTwin(report, place, 'The tree has no key', name, twin);
  }
}

export function keyNamesOf({ keys }: Findings): Set<string> {
  return new Set(keys.slots.flatMap((key) => (key.role === 'key' && !key.private ? key.name : [])));
}

export function nameTraps(findings: Findings, report: Report): void {
  twinNames(namesInTree(findings), report);
  for (const { script, scope } of partsIn(findings)) {
    if (!script) continue;
    twinKeys(script, new Set([...keyNamesOf(findings), ...(scope.aliases?.keys() ?? [])]), report);
  }
}
