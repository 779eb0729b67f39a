import { zeroOf, type KeyType, type Value } from '../../../expression/values';

/** A key as it is declared, with the options of its enum if it has one. */
export interface Declared {
  readonly name?: string;
  readonly type: KeyType;
  readonly of?: string;
  readonly options?: readonly string[];
  readonly value?: Value;
  readonly squad?: boolean;
}

/** As text, NaN equals NaN and lists compare by their parts. */
const textOf = (value: unknown) =>
  JSON.stringify(value, (_, it) => (typeof it === 'number' ? `${it}` : it));

/** One key of one agent. */
export class Cell {
  /** Undefined while unset. */
  value: Value | undefined;
  /** Since the observers last looked. */
  changed = false;
  readonly type: KeyType;
  /** For a squad key: that key of each other member that has it. */
  others: (() => Cell[]) | undefined;

  constructor(readonly declared: Declared) {
    this.type = declared.type;
    this.write(declared.value);
    this.changed = false;
  }

  read(): Value {
    if (this.value !== undefined) return this.value;
    return this.type === 'enum' ? this.declared.options[0] : zeroOf(this.type);
  }

  /** What an expression makes of it: an option is its place among the options. */
  operand() {
    const placeOf = (option) => this.declared.options.indexOf(option);
    const value = this.read();
    if (!this.declared.options) return value;
    return Array.isArray(value) ? value.map(placeOf) : placeOf(value);
  }

  /** A key like this one, of no agent. */
  like(value): Cell {
    return new Cell({ ...this.declared, value });
  }

  /** A key of no agent, of the type of this list's items. */
  item(value): Cell {
    const { of, options } = this.declared;
    return new Cell({ type: options ? 'enum' : (of as KeyType), options, value });
  }

  write(value): void {
    for (const cell of [this, ...(this.others?.() ?? [])]) cell.store(value);
  }

  store(value): void {
    let stored = value;
    if (this.type === 'list') stored = value?.map((item) => this.item(item).value);
    if (typeof value === 'number' && this.type === 'enum') stored = this.declared.options[value];
    if (typeof value === 'number' && this.type === 'float') stored = Math.fround(value);
    if (typeof value === 'number' && this.type === 'int') {
      stored = Math.min(Math.max(Math.trunc(value) || 0, -(2 ** 31)), 2 ** 31 - 1);
    }
    if (textOf(stored) !== textOf(this.value)) this.changed = true;
    this.value = stored;
  }
}

/** From a name in one tree file to the key that it stands for. */
export type Scope = (name: string) => Cell;

export class Blackboard {
  readonly shared = new Map<string, Cell>();
  /** By name. The oracle takes an enum to be the same in every tree. */
  readonly enums = new Map<string, readonly string[]>();
  private readonly cells: Cell[] = [];

  /** `squad` gives the blackboards of its squad's members. */
  constructor(private readonly squad: () => Blackboard[]) {}

  readonly scope: Scope = (name) => {
    const cell = this.shared.get(name);
    if (!cell) throw new Error(`The oracle infers no types: declare "${name}".`);
    return cell;
  };

  /** The first declaration of a name wins. The oracle takes a name to have one type in every tree. */
  share(key: Declared): void {
    if (this.shared.has(key.name)) return;
    const cell = this.create(key);
    this.shared.set(key.name, cell);
    if (!key.squad) return;
    const all = () => this.squad().flatMap((board) => board.shared.get(key.name) ?? []);
    cell.others = () => all().filter((other) => other !== cell && other.others);
    const [first] = cell.others();
    if (first) cell.store(first.value);
  }

  create(key: Declared): Cell {
    this.cells.push(new Cell(key));
    return this.cells.at(-1);
  }

  takeChanges(): Set<Cell> {
    const changed = new Set(this.cells.filter((cell) => cell.changed));
    for (const cell of changed) cell.changed = false;
    return changed;
  }
}
