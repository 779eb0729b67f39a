import type { Fault, LogEntry, Signal, TraceEvent } from './trace';

export interface WorldEvents {
  signal: Signal;
  log: LogEntry;
  error: Fault;
  trace: TraceEvent;
}

type Lists = { [Kind in keyof WorldEvents]: readonly ((event: WorldEvents[Kind]) => void)[] };

declare const console: { error(...parts: unknown[]): void };

const MAX_PRINTED_FAULTS = 100;

/** A listener that throws must not cut a step short, so what it threw waits for `rethrow`. */
export class Listeners {
  private readonly lists: Lists = { signal: [], log: [], error: [], trace: [] };
  private overhearing = 0;
  private thrown: unknown[] = [];
  private readonly printed = new Set<string>();

  on<Kind extends keyof WorldEvents>(
    kind: Kind,
    listener: (event: WorldEvents[Kind]) => void,
  ): () => void {
    if (!Object.hasOwn(this.lists, kind)) {
      throw new TypeError(
        `A world has no "${kind}" events, only ${Object.keys(this.lists).join(', ')}.`,
      );
    }
    const lists: Record<Kind, readonly (typeof listener)[]> = this.lists as never;
    const entry: typeof listener = (event) => listener(event);
    lists[kind] = [...lists[kind], entry];
    return () => {
      lists[kind] = lists[kind].filter((each) => each !== entry);
    };
  }

  /** As `on` for faults, but they still go to the console unless the game itself listens. */
  overhearFaults(listener: (fault: Fault) => void): () => void {
    const stop = this.on('error', listener);
    this.overhearing++;
    return () => (stop(), void this.overhearing--);
  }

  hears(kind: keyof WorldEvents): boolean {
    return this.lists[kind].length > 0;
  }

  tell<Kind extends keyof WorldEvents>(kind: Kind, event: WorldEvents[Kind]): void {
    for (const listener of this.lists[kind]) {
      try {
        listener(event);
      } catch (error) {
        if (this.thrown.length === 0) this.thrown.push(error);
      }
    }
  }

  /** A fault that nobody listens for goes to the console, once. */
  report(fault: Fault): void {
    this.tell('error', fault);
    if (this.lists.error.length > this.overhearing) return;
    const node = fault.node ? ` in node "${fault.node.id}" of ${fault.node.tree}` : '';
    const line = fault.file ? ` (${fault.file}:${fault.line ?? 1})` : '';
    const text = `Espalier: ${fault.message}${line}${node}`;
    if (this.printed.has(text) || this.printed.size === MAX_PRINTED_FAULTS) return;
    this.printed.add(text);
    console.error(text, fault.cause ?? '');
  }

  rethrow(): void {
    if (this.thrown.length > 0) throw this.thrown.pop();
  }
}
