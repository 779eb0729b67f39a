import type { Row } from '../wire/messages';

/**
 * The breakpoints that were hit since the last message. An agent's events are counted, so that the
 * debugger can find a hit among those of an agent that it was not watching.
 */
export class Hits {
  private readonly counts = new Map<number, number>();
  private hits: (readonly [agent: number, breakpoint: string, before: number])[] = [];

  get hasCounted(): boolean {
    return this.counts.size > 0;
  }

  /** Counts one event of an agent, with the breakpoint that it hit, if any. */
  count(agent: number, breakpoint: string | undefined): void {
    const before = this.counts.get(agent) ?? 0;
    this.counts.set(agent, before + 1);
    if (breakpoint !== undefined) this.hits.push([agent, breakpoint, before]);
  }

  /** Adds a row for each hit, and begins to count anew. Returns whether there were any. */
  moveTo(rows: Row[]): boolean {
    const { hits, counts } = this;
    for (const [agent, breakpoint, before] of hits) {
      rows.push(['hit', agent, breakpoint, before, counts.get(agent)! - before - 1]);
    }
    if (hits.length > 0) this.hits = [];
    if (counts.size > 0) counts.clear();
    return hits.length > 0;
  }
}
