import { NO_ENTITY, sameType } from '../expression/values';
import type { Slot } from './key-table';
import { Phase, Real, Word, type Roster } from './roster';
import type { Run } from './run';

/** Which agents control each entity. It is filled at the first question, so most worlds never pay for it. */
export class Controllers {
  /** Records, in the order in which they step. */
  private byEntity: Map<number, number[]> | undefined = undefined;

  constructor(private readonly roster: Roster) {}

  /** The record of the first agent that controls the entity, or -1. */
  first(entity: number): number {
    const records = (this.byEntity ?? this.fill()).get(entity);
    return records ? this.roster.memory.i32[records[0]! * 2 + Word.Id]! : -1;
  }

  add(record: number): void {
    if (!this.byEntity) return;
    const entity = this.entityAt(record);
    const records = this.byEntity.get(entity) ?? [];
    records.splice(records.findLastIndex((other) => other < record) + 1, 0, record);
    this.byEntity.set(entity, records);
  }

  remove(record: number): void {
    const entity = this.entityAt(record);
    const records = this.byEntity?.get(entity);
    records?.splice(records.indexOf(record), 1);
    if (records?.length === 0) this.byEntity!.delete(entity);
  }

  /** For when the roster is replaced as a whole. */
  forget(): void {
    this.byEntity = undefined;
  }

  private fill(): Map<number, number[]> {
    const { memory, end } = this.roster;
    this.byEntity = new Map();
    for (let record = 0; record < end; record += Real.Count) {
      if (memory.i32[record * 2 + Word.Phase] !== Phase.Free) this.add(record);
    }
    return this.byEntity;
  }

  private entityAt(record: number): number {
    return this.roster.memory.i32[record * 2 + Word.Entity]!;
  }
}

/** One object serves every look-up, so that `keyOf` allocates nothing. */
const question = {} as { key: Slot; out: Float64Array; texts: string[]; at: number };

/** Fetches what the key of this name and type holds for the entity's agent, or else its zero. */
export function fetchKeyOf(
  run: Run,
  entity: number,
  key: Slot,
  out: Float64Array,
  texts: string[],
  at: number,
): void {
  out[at] = key.type === 'entity' ? NO_ENTITY : 0;
  out[at + 1] = out[at + 2] = 0;
  texts[at] = '';
  const agent = run.world.controllers.first(entity);
  if (agent < 0) return;
  question.key = key;
  question.out = out;
  question.texts = texts;
  question.at = at;
  run.world.visit(agent, answer);
}

function answer(other: Run): void {
  const { key, out, texts, at } = question;
  const theirs = other.find(key.name);
  if (theirs && !theirs.private && !key.private && sameType(theirs, key))
    other.fetch(theirs, out, texts, at);
}
