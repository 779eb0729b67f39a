import { DamageError } from './cbor';

/** Something that a sound pack or save of a later Espalier may hold, and this runtime lacks. */
export class LackError extends Error {}

export function requireVersion(file: Data, latest: number): void {
  const version = file.get('version').index(2 ** 32);
  if (version <= latest) return;
  throw new LackError(`It is of version ${version}, and this runtime reads up to ${latest}.`);
}

/**
 * A decoded value that is not yet trusted, with its path for error messages. Each method that reads
 * it as some type throws if it is not of that type.
 */
export class Data {
  constructor(
    readonly value: unknown,
    private readonly name: string | number,
    private readonly parent?: Data,
  ) {}

  /** Such as `trees[2].keys[0].name`. */
  private get path(): string {
    const { name, parent } = this;
    const above = parent?.path ?? '';
    return typeof name === 'number' ? `${above}[${name}]` : above ? `${above}.${name}` : name;
  }

  /** `wanted` completes "... must be". */
  must(holds: unknown, wanted: string): void {
    if (!holds) throw new DamageError(`${this.path} must be ${wanted}.`);
  }

  /** A member of a map. Its value is undefined if it is missing. */
  get(name: string): Data {
    const { value } = this;
    this.must(Object.getPrototypeOf(value ?? 0) === Object.prototype, 'a map');
    const members = value as Record<string, unknown>;
    return new Data(Object.hasOwn(members, name) ? members[name] : undefined, name, this);
  }

  /** Nothing for a member that is missing. */
  maybe(name: string): Data | undefined {
    const member = this.get(name);
    return member.value === undefined ? undefined : member;
  }

  list(most = Infinity): Data[] {
    const items = this.value as unknown[];
    this.must(Array.isArray(items), 'a list');
    this.must(items.length <= most, `no longer than the limit of ${most}`);
    return items.map((item, i) => new Data(item, i, this));
  }

  text(): string {
    this.must(typeof this.value === 'string', 'text');
    return this.value as string;
  }

  number(): number {
    this.must(Number.isFinite(this.value), 'a number');
    return this.value as number;
  }

  /** A number that may also be infinite or NaN. */
  double(): number {
    this.must(typeof this.value === 'number', 'a number');
    return this.value as number;
  }

  /** A member that is true, false or missing. */
  flag(name: string): boolean {
    return this.maybe(name)?.oneOf([true, false]) ?? false;
  }

  bool(): void {
    this.must(typeof this.value === 'boolean', 'true or false');
  }

  /** A place in a list of this length. */
  index(length: number): number {
    const value = this.value as number;
    this.must(
      Number.isInteger(value) && value >= 0 && value < length,
      `a whole number below ${length}`,
    );
    return value;
  }

  oneOf<const T>(options: readonly T[]): T {
    this.must(options.includes(this.value as T), `one of ${options.join(', ')}`);
    return this.value as T;
  }

  /** As `oneOf`, for a list that later versions add to. */
  known<const T extends string>(options: readonly T[], noun: string): T {
    if (options.includes(this.text() as T)) return this.value as T;
    throw new LackError(`It needs the ${noun} "${this.text()}", which this runtime lacks.`);
  }
}
