import { withWrites, writesOf } from '../../document/event-writes';
import type { EventDeclaration, TimestampDeclaration } from '../../document/tree';
import { childrenNamed, joinComments, type Element } from '../shared/element';
import type { Draft } from '../shared/format';
import { attempt, expressionOf, negated, parseLogic } from '../shared/logic';
import { setMark, type Written } from '../shared/origin';
import { wordsOf, type TreeBuilder } from '../shared/tree-builder';
import type { TreeWriter } from '../shared/tree-writer';
import { readCondition, strayOperatorIn, writeCondition } from './conditions';

/** Reads what comes before `Root`, and then resolves names. Letter case counts in all but a variable's. */
export class Declarations {
  private readonly variables = new Map<string, string>();
  private readonly timestamps = new Map<string, Draft<TimestampDeclaration>>();
  private readonly events = new Map<string, Draft<EventDeclaration>>();

  constructor(private readonly b: TreeBuilder) {
    const section = (parent: Element | undefined, tag: string) => {
      const [found] = childrenNamed(parent, tag);
      b.claim(b.tree, found, tag);
      return found;
    };
    const { top } = b;
    for (const each of childrenNamed(section(top, 'Variables'), 'Variable'))
      this.readVariable(each);
    const events = section(section(top, 'Events'), 'GameEvents');
    for (const each of childrenNamed(events, 'Event')) this.readEvent(each);
    for (const each of childrenNamed(section(top, 'SignalVariables'), 'Signal'))
      this.readSignal(each);
    this.readTimestamps(childrenNamed(section(top, 'Timestamps'), 'Timestamp'));
    b.tree.events = [...this.events.values()];
    b.tree.timestamps = [...this.timestamps.values()];
  }

  variable(name: string, at: Element): string {
    if (!this.variables.has(name.toLowerCase())) {
      this.variables.set(name.toLowerCase(), this.b.impliedKey(name, 'bool').name);
      this.b.remark(
        'unresolved',
        at,
        `The variable "${name}" is not declared, and starts as false.`,
      );
    }
    return this.variables.get(name.toLowerCase())!;
  }

  timestamp(name: string): string | undefined {
    return this.timestamps.get(name)?.name;
  }

  /** As one of Espalier's expressions. Throws `Inexpressible`. */
  condition(source: string, at: Element, holds = true): string {
    const logic = readCondition(source, (name) => this.variable(name, at));
    const stray = strayOperatorIn(source);
    if (stray)
      this.b.remark(
        'approximated',
        at,
        `CRYENGINE has no "${stray}", and misreads this condition; here it means what it says.`,
      );
    return expressionOf(holds ? logic : negated(logic));
  }

  private isNew(element: Element, name: string | undefined, isKnown: boolean): name is string {
    if (name && isKnown)
      this.b.leaveOut(element, `"${name}" is declared twice, and only the first counts here.`);
    return !!name && !isKnown;
  }

  private readVariable(element: Element): void {
    const { b } = this;
    const name = b.text(element, 'name');
    if (!this.isNew(element, name, this.variables.has(`${name}`.toLowerCase()))) return;
    const value = b.flag(element, 'default', false);
    b.keys.set(name, b.claim({ name, type: 'bool', value, comment: wordsOf(element) }, element));
    this.variables.set(name.toLowerCase(), name);
  }

  private readEvent(element: Element): void {
    const name = this.b.text(element, 'name');
    if (!this.isNew(element, name, this.events.has(`${name}`))) return;
    this.events.set(name, this.b.claim({ name, comment: wordsOf(element) }, element));
  }

  private readSignal(element: Element): void {
    const { b } = this;
    const [name, variable, value] = ['name', 'variable', 'value'].map((it) => b.text(element, it));
    const expression = value && attempt(() => this.condition(value, element));
    if (!name || !variable || !expression) {
      return b.leaveOut(
        element,
        'This Signal lacks a name, a variable or a readable value, so it sets nothing here.',
      );
    }
    const key = this.variable(variable, element);
    if (!this.events.has(name)) {
      this.events.set(name, { name });
      setMark(this.events.get(name)!, 'cryengine', 'role', 'implied');
    }
    const event = this.events.get(name)!;
    if (Object.hasOwn(event.set ?? {}, key)) {
      const isSame = event.set![key] === expression;
      if (!isSame)
        b.remark(
          'approximated',
          element,
          `"${name}" sets "${key}" twice, and only the first counts here.`,
        );
      return b.leaveOut(element, `This Signal repeats an earlier one for "${key}".`);
    }
    Object.assign(event, withWrites(event, [...writesOf(event), [key, expression]]));
    event.comment = joinComments(event.comment, wordsOf(element));
    b.claim(event, element, `Signal ${writesOf(event).length - 1}`);
  }

  private readTimestamps(elements: readonly Element[]): void {
    const { b } = this;
    const read = elements.flatMap((element) => {
      const name = b.text(element, 'name');
      if (!this.isNew(element, name, this.timestamp(`${name}`) !== undefined)) return [];
      const setOn = b.text(element, 'setOnEvent') ?? '';
      const timestamp: Draft<TimestampDeclaration> = { name, setOn, comment: wordsOf(element) };
      this.timestamps.set(name, b.claim(timestamp, element));
      return { element, timestamp };
    });
    for (const { element, timestamp } of read) {
      const other = b.text(element, 'exclusiveTo');
      timestamp.clears = other ? this.timestamp(other) : undefined;
      if (other && !timestamp.clears)
        b.remark('unresolved', element, `There is no timestamp "${other}" to clear.`);
    }
  }
}

export function writeDeclarations(w: TreeWriter): Written[] {
  const { tree } = w;
  const section = (tag: string, children: Written[]): Written => ({
    ...w.part(tree, tag, tag, {}, children),
    optional: true,
    lane: tag,
  });
  const variables = w.declaredKeys.map((key) => {
    if (key.type !== 'bool') {
      const remedy = 'Keep it in the game, and let an event set a bool key.';
      w.refuse(
        ['keys', tree.keys.indexOf(key)],
        `${key.type} variables such as "${key.name}"`,
        remedy,
      );
    }
    return w.element(key, 'Variable', { name: key.name, default: key.value ? true : undefined });
  });
  const isDeclared = (event: EventDeclaration) => w.mark(event) !== 'implied';
  const signals = tree.events.flatMap((event, index) =>
    writesOf(event).map(([variable, source], nth): Written => {
      const at = ['events', index, 'set', variable];
      const value = w.saying(at, 'Use bool keys, and, or, xor and not.', () =>
        writeCondition(parseLogic(source)),
      );
      const attrs = { name: event.name, variable, value };
      const signal =
        nth === 0 && !isDeclared(event)
          ? w.element(event, 'Signal', attrs)
          : w.part(event, '', 'Signal', attrs);
      return { ...signal, slot: `Signal ${nth}`, lane: event.name };
    }),
  );
  const events = tree.events
    .filter(isDeclared)
    .map((it) => w.element(it, 'Event', { name: it.name }));
  const timestamps = tree.timestamps.map((it) =>
    w.element(it, 'Timestamp', {
      name: it.name,
      setOnEvent: it.setOn || undefined,
      exclusiveTo: it.clears,
    }),
  );
  return [
    section('Variables', variables),
    section('Events', [section('GameEvents', events)]),
    section('SignalVariables', signals),
    section('Timestamps', timestamps),
  ];
}
