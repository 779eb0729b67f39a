import type { AgentRecord } from '../record/agent-record';

/** The records of the agents that have been added to the timeline, beside the watched one. */
export class AddedAgents {
  /** By entity. One that has no record yet is waiting for a replay to begin it. */
  private records = new Map<number, AgentRecord | undefined>();

  get entities(): number[] {
    return [...this.records.keys()];
  }

  choose(entities: readonly number[]): void {
    this.records = new Map(entities.map((entity) => [entity, this.records.get(entity)]));
  }

  recordOf(entity: number): AgentRecord | undefined {
    return this.records.get(entity);
  }

  /** Does nothing for an entity that has not been added. */
  keep(entity: number, record: AgentRecord | undefined): void {
    if (this.records.has(entity)) this.records.set(entity, record);
  }

  /** Those that the next step would go on. */
  endingAt(step: number): readonly AgentRecord[] {
    if (this.records.size === 0) return NO_RECORDS;
    return [...this.records.values()].filter((it): it is AgentRecord => it?.to === step);
  }

  /** For an input at this step: a record that reaches it, and has not heard the input, no longer holds. */
  dropFrom(step: number, hearing: readonly AgentRecord[]): void {
    for (const [entity, record] of this.records) {
      if (record && record.to >= step && !hearing.includes(record)) this.keep(entity, undefined);
    }
  }
}

export const NO_RECORDS: readonly AgentRecord[] = [];
