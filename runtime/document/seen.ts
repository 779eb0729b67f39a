import { aboutType, describeType, fitsType, isKeyType, isNumberType } from '../expression/values';
import { typeLabel, type Typed, type Value } from '../expression/values';
import type { JsonPath } from './json/shape';
import { isTimes, KEY_SET_FORMAT } from './key-set';
import type { Declaring, EnumDeclaration, EventDeclaration, KeyDeclaration } from './key-set';
import type { PresetDeclaration, TimestampDeclaration } from './key-set';
import type { Problem } from './problem';
import { shown } from './shown';
import { nearMiss } from './spelling';
import { reaches, usedSets, type KeySetAt, type Reached } from './used-sets';

export type { KeySetAt };

/** A declaration with its file, and its place in that file's list. To edit it, start from `declaration`. */
export type From<D> = D & {
  readonly file: string;
  readonly index: number;
  readonly declaration: D;
};

/** Its `value` is the one that it starts with, after all `values`. One that does not fit is left out. */
export interface SeenKey extends From<KeyDeclaration>, Typed {
  /** The last file whose `values` give it another starting value, if any does. */
  readonly valueFrom?: string;
}

/** All that a tree or a key set declares, after all that its sets do. Each name comes once. */
export interface Seen {
  /** The key sets that it uses at any depth, in the order in which they count. */
  readonly sets: readonly string[];
  readonly enums: readonly From<EnumDeclaration>[];
  readonly keys: readonly SeenKey[];
  /** Several may have one name, and then all apply in this order. Values that do not fit are left out. */
  readonly presets: readonly From<PresetDeclaration>[];
  readonly events: readonly From<EventDeclaration>[];
  readonly timestamps: readonly From<TimestampDeclaration>[];
  /** In the file itself or in any of its sets. Expressions are left to the compiler. */
  readonly problems: readonly Problem[];
}

/**
 * What a tree or a key set sees. Whatever needs a tree's keys asks this, and not `document.keys`,
 * which are only its own. `file` is the document's path, for problems and for `From`.
 */
export function seenBy(document: Declaring, setAt: KeySetAt | undefined, file = ''): Seen {
  const problems: Problem[] = [];
  const files = usedSets(file, document, setAt ?? (() => undefined), problems);
  const joiner = new Joiner(files, problems);
  for (const each of files) joiner.take(each);
  const { enums, keys, presets, events, timestamps } = joiner;
  return {
    sets: files.slice(0, -1).map((it) => it.file),
    enums: [...enums.values()],
    keys: [...keys.values()],
    presets,
    events,
    timestamps,
    problems,
  };
}

const LISTS = {
  enum: 'enums',
  key: 'keys',
  preset: 'presets',
  event: 'events',
  timestamp: 'timestamps',
} as const;

type Noun = keyof typeof LISTS;
type Declared<N extends Noun> = NonNullable<Declaring[(typeof LISTS)[N]]>[number];

const capital = (noun: string) => noun[0]!.toUpperCase() + noun.slice(1);

class Joiner {
  readonly enums = new Map<string, From<EnumDeclaration>>();
  readonly keys = new Map<string, SeenKey>();
  readonly presets: From<PresetDeclaration>[] = [];
  readonly events: From<EventDeclaration>[] = [];
  readonly timestamps: From<TimestampDeclaration>[] = [];
  /** By noun and name: the file that declared it. */
  private readonly homes = new Map<string, string>();
  /** The file that is being taken in. */
  private at!: Reached;

  constructor(
    private readonly files: readonly Reached[],
    private readonly problems: Problem[],
  ) {}

  take(reached: Reached): void {
    this.at = reached;
    for (const each of this.declared('enum')) this.takeEnum(each);
    for (const each of this.declared('key')) this.takeKey(each);
    for (const [name, value] of Object.entries(reached.document.values ?? {}))
      this.takeValue(name, value);
    for (const each of this.declared('preset')) this.takePreset(each);
    for (const each of this.declared('event')) this.events.push(each);
    for (const each of this.declared('timestamp')) this.timestamps.push(each);
  }

  /** This file's declarations of one kind, without those whose name is taken. */
  private declared<N extends Noun>(noun: N): From<Declared<N>>[] {
    const { file, document } = this.at;
    const list = (document[LISTS[noun]] ?? []) as readonly Declared<N>[];
    return list.flatMap((declaration, index) =>
      this.claim(noun, declaration.name, index)
        ? [{ ...declaration, file, index, declaration }]
        : [],
    );
  }

  private claim(noun: Noun, name: string, index: number): boolean {
    const { file } = this.at;
    const home = this.homes.get(`${noun} ${name}`);
    // One file may give an event or a timestamp several rules, and several files may add to a preset.
    const mayRepeat = home === file ? noun === 'event' || noun === 'timestamp' : noun === 'preset';
    if (home === undefined || mayRepeat) return !!this.homes.set(`${noun} ${name}`, file);
    const [code, subject] = [`duplicate-${noun}`, `${capital(noun)} "${name}"`];
    const remedy = 'Rename or remove one of them.';
    if (home === file) {
      this.error(code, [LISTS[noun], index], `${subject} is declared twice.`, remedy);
    } else if (reaches(this.at, home)) {
      const other = noun === 'key' ? ' For another starting value, list it in "values".' : '';
      const message = `${subject} is declared in ${home} already.`;
      this.error(code, [LISTS[noun], index], message, remedy + other);
    } else {
      // Neither set is at fault by itself, but the first file that uses both is.
      const user = this.files.find((it) => reaches(it, home) && reaches(it, file))!;
      const path = ['uses', user.brings.findIndex((files) => files.has(file))];
      const message = `${subject} is declared in both ${home} and ${file}.`;
      this.problems.push({ severity: 'error', code, file: user.file, path, message, remedy });
    }
    return false;
  }

  /** A set sees what it uses itself, and not what a user of it happens to bring in first. */
  private visible<T extends { readonly file: string }>(all: Map<string, T>, name: string) {
    const found = all.get(name);
    return found && (found.file === this.at.file || reaches(this.at, found.file))
      ? found
      : undefined;
  }

  private takeEnum(declared: From<EnumDeclaration>): void {
    const { name, options, index } = declared;
    if (name === '' || isKeyType(name)) {
      const message = name
        ? `An enum cannot be called "${name}", as a key type is.`
        : 'An enum has no name.';
      return this.error(
        'bad-enum',
        ['enums', index, 'name'],
        message,
        'Give it a name of its own.',
      );
    }
    if (options.length === 0)
      this.error('bad-enum', ['enums', index], `Enum "${name}" has no options.`, 'Add one.');
    const taken = new Set<string>();
    options.forEach((option, at) => {
      const fault = option === '' ? 'an option with no name' : `the option "${option}" twice`;
      if (option === '' || taken.has(option)) {
        const path = ['enums', index, 'options', at];
        this.error('bad-enum', path, `Enum "${name}" has ${fault}.`, 'Rename or remove it.');
      }
      taken.add(option);
    });
    this.enums.set(name, declared);
  }

  private takeKey(declared: From<KeyDeclaration>): void {
    const { name, local, squad, min = -Infinity, max = Infinity, index } = declared;
    const isSet = (this.at.document as { format?: string }).format === KEY_SET_FORMAT;
    if (local && (isSet || squad)) {
      const message = `Key "${name}" cannot be local, since it is ${isSet ? 'in a key set' : 'a squad key'}.`;
      const remedy = isSet ? 'Declare it in the tree that needs it.' : 'Make it one or the other.';
      this.error('local-key', ['keys', index, 'local'], message, remedy);
    }
    if (min > max) {
      const message = `The min of key "${name}", ${min}, is above its max, ${max}.`;
      this.error('empty-range', ['keys', index, 'min'], message, 'Swap them.', 'warning');
    }
    // A file may hold any member, so these are never taken from the declaration.
    const typed = { item: undefined, enum: undefined, ...this.typeOf(declared) };
    const key = { ...declared, ...typed, valueFrom: undefined };
    const value = this.fitting(declared.value, key, ['keys', index, 'value'], 'start as');
    this.keys.set(name, { ...key, value });
  }

  private typeOf({ name, type, of, index }: From<KeyDeclaration>): Typed {
    if (!aboutType(type).needsOf) return { type };
    const isList = type === 'list';
    if (isList && isKeyType(of) && !aboutType(of).needsOf) return { type, item: of };
    const found = of === undefined ? undefined : this.visible(this.enums, of);
    if (found) {
      const options = { name: found.name, options: found.options };
      return isList ? { type, item: 'enum', enum: options } : { type, enum: options };
    }
    const path = ['keys', index, 'of'];
    const remedy = isList
      ? 'Set "of" to a key type such as vec2, or to the name of an enum.'
      : 'Set "of" to the name of an enum.';
    if (isList && of === 'list') {
      this.error('bad-key-type', path, `Key "${name}" is a list of lists.`, remedy);
    } else if (!of || of === 'enum') {
      const lack = isList && !of ? 'what its items are' : 'of which enum';
      const kind = isList ? `a list${of ? ' of options' : ''}` : 'an enum';
      this.error(
        'bad-key-type',
        path,
        `Key "${name}" is ${kind}, and does not say ${lack}.`,
        remedy,
      );
    } else {
      const meant = nearMiss(
        of,
        [...this.enums.keys()].filter((it) => it !== of),
      );
      const other = meant
        ? `Did you mean ${meant}?`
        : 'Declare it, or use the key set that has it.';
      this.error(
        'missing-enum',
        path,
        `There is no enum "${of}", which key "${name}" names.`,
        other,
      );
    }
    return { type };
  }

  private takeValue(name: string, given: unknown): void {
    const [key, path] = [this.visible(this.keys, name), ['values', name]];
    if (key?.file === this.at.file) {
      const message = `Key "${name}" is this file's own, and "values" is for the keys of its sets.`;
      return this.error('unknown-key', path, message, 'Give the value where the key is declared.');
    }
    if (!key)
      return this.noSuchKey(
        name,
        path,
        `"values" names "${name}", and no set that is used here has that key.`,
      );
    const value = this.fitting(given, key, path, 'start as');
    if (value !== undefined) this.keys.set(name, { ...key, value, valueFrom: this.at.file });
  }

  private takePreset(preset: From<PresetDeclaration>): void {
    const at = ['presets', preset.index];
    if (preset.name === '') this.error('missing-name', at, 'A preset has no name.', 'Give it one.');
    const entries = Object.entries(preset.values).filter(([name, given]) => {
      const [key, path] = [this.visible(this.keys, name), [...at, 'values', name]];
      if (!key) {
        const message = `Preset "${preset.name}" names "${name}", and there is no such key here.`;
        return this.noSuchKey(name, path, message);
      }
      if (!isTimes(given)) return this.fitting(given, key, path, 'be') !== undefined;
      if (isNumberType(key.type)) return true;
      const message = `Key "${name}" is ${typeLabel(key)}, and only a number can be multiplied.`;
      return this.error('key-value', path, message, `Its value must be ${describeType(key)}.`);
    });
    this.presets.push({ ...preset, values: Object.fromEntries(entries) });
  }

  private noSuchKey(name: string, path: JsonPath, message: string): undefined {
    const meant = nearMiss(
      name,
      [...this.keys.keys()].filter((it) => it !== name),
    );
    const remedy = meant
      ? `Did you mean "${meant}"?`
      : 'Remove it, or use the key set that has it.';
    this.error('unknown-key', path, message, remedy);
  }

  private fitting(value: unknown, key: SeenKey, path: JsonPath, verb: string): Value | undefined {
    if (value === undefined || fitsType(value, key)) return value;
    const message = `Key "${key.name}" is ${typeLabel(key)} and cannot ${verb} ${shown(value)}.`;
    return this.error('key-value', path, message, `Its value must be ${describeType(key)}.`);
  }

  private error(
    code: string,
    path: JsonPath,
    message: string,
    remedy: string,
    severity: Problem['severity'] = 'error',
  ): undefined {
    this.problems.push({ severity, code, file: this.at.file, path, message, remedy });
  }
}
