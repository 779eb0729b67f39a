import { own } from '../../document/json/shape';
import { isTimes, type Declaring } from '../../document/key-set';
import { seenBy, type KeySetAt, type Seen, type SeenKey } from '../../document/seen';
import type { TreeDocument } from '../../document/tree';
import { fitsType, typeLabel, type Value } from '../../expression/values';

/** What gives one agent its starting values, in the order in which they count. */
export interface StartSources {
  /** Its own tree, and then those that it may call. */
  readonly trees: readonly string[];
  readonly presets: readonly string[];
  /** Whether its host, such as a scene, gives the key a value after those. */
  readonly isGiven: boolean;
  readonly laterPresets: readonly string[];
}

/** Where a key's starting value is written, and what to write there. */
export interface StartHome {
  /** Left out where the host gives it. */
  readonly file?: string;
  readonly preset?: string;
  /** What later presets multiply it by. */
  readonly times: number;
  readonly value: Value;
  readonly change: (document: Declaring) => Declaring;
}

interface Files {
  readonly treeAt: (path: string) => TreeDocument | undefined;
  readonly keySetAt?: KeySetAt;
}

/** The one edit after which an agent starts with this value, or why there is none. */
export function homeOfStart(
  name: string,
  wanted: Value,
  files: Files,
  { trees, presets, isGiven, laterPresets }: StartSources,
): StartHome | { readonly refusal: string } {
  const seen = trees.flatMap((path) => {
    const tree = files.treeAt(path);
    return tree ? [seenBy(tree, files.keySetAt, path)] : [];
  });
  const key = seen
    .flatMap(({ keys }, at) => keys.filter((it) => at === 0 || !it.local))
    .find((it) => it.name === name);
  if (!key)
    return { refusal: `No tree or key set declares ${name}. Add it to a blackboard first.` };
  const writesOf = (names: readonly string[]) =>
    names.flatMap((preset) =>
      seen[0]!.presets.filter((it) => it.name === preset && Object.hasOwn(it.values, name)),
    );
  const writes = [
    ...writesOf(presets),
    ...(isGiven ? (['host'] as const) : []),
    ...writesOf(laterPresets),
  ];

  let times = 1;
  const last = writes.findLast((write) => {
    const given = write === 'host' ? undefined : own(write.values, name);
    if (isTimes(given)) times *= given.times;
    return !isTimes(given);
  });
  const value = times === 1 ? wanted : Number(((wanted as number) / times).toPrecision(7));
  times = Number(times.toPrecision(7));
  const isSound = key.type === 'int' ? Number.isInteger : Number.isFinite;
  if (!fitsType(value, key) || (typeof value === 'number' && !isSound(value))) {
    const cause = times === 1 ? '' : `Presets multiply ${name} by ${times}. `;
    return {
      refusal: `${cause}No file can start ${name} as ${String(value)}, since it is ${typeLabel(key)}.`,
    };
  }
  if (last === 'host') return { times, value, change: (document) => document };
  return { times, value, ...(last ? inPreset(last, name, value) : inKey(key, value)) };
}

function inPreset(
  { file, name: preset, index }: Seen['presets'][number],
  key: string,
  value: Value,
) {
  const change = (document: Declaring): Declaring => {
    const old = document.presets![index]!;
    const values = { ...old.values, [key]: value };
    return { ...document, presets: document.presets!.with(index, { ...old, values }) };
  };
  return { file, preset, change };
}

function inKey({ name, file, index, valueFrom, declaration }: SeenKey, value: Value) {
  const change = (document: Declaring): Declaring =>
    valueFrom === undefined
      ? { ...document, keys: document.keys.with(index, { ...declaration, value }) }
      : { ...document, values: { ...document.values, [name]: value } };
  return { file: valueFrom ?? file, change };
}
