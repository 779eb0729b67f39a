import type { Behaviour, ServiceBehaviour, Status } from '../../engine/behaviour';
import type { Slot } from '../../engine/key-table';
import type { Run } from '../../engine/run';
import { PLACE_TYPES, VECTOR_TYPES } from '../../expression/values';
import type { ParamGuide } from '../../nodes/guide';
import { literal } from '../../nodes/wording';
import { ALERT } from '../bodies';
import { FIELD, type Field } from '../field';
import { lengthOf } from '../space/segment';
import { ARRIVED, BLOCKED, Errand, type Progress } from '../walking';

export const PLACE = { type: 'key', access: 'read', accepts: PLACE_TYPES } as const;
export const ENTITY_OUT = { type: 'key', access: 'write', accepts: ['entity'] } as const;
export const POINT_OUT = { type: 'key', access: 'write', accepts: VECTOR_TYPES } as const;
export const DISTANCE_OUT = {
  type: 'key',
  access: 'write',
  accepts: ['float', 'double', 'int'],
  optional: true,
} as const;

export const SPEED = { type: 'number', min: 0, max: 100 } as const;
export const DISTANCE = { type: 'number', min: 0, max: 2000 } as const;
export const SPEED_GUIDE: ParamGuide = {
  title: 'Speed',
  help: 'How fast it moves.',
  unit: 'm/s',
  usual: [0.1, Infinity],
};

/** The one errand that every node fills in and hands over at once. */
export const errand = new Errand();

const place = new Float64Array(3);

function fieldOf(run: Run): Field | undefined {
  const field = run.world.extensions.get(FIELD) as Field | undefined;
  if (!field) run.fault({ message: `${run.node?.info.type} works only in the arena.` });
  return field;
}

/** A task that acts on the field. `at` addresses its `bytes`. */
export function arenaTask(
  tick: (run: Run, field: Field, at: number) => Status,
  bytes = 0,
): Behaviour {
  return {
    bytes,
    tick(run, at) {
      const field = fieldOf(run);
      return field ? tick(run, field, at) : 'failure';
    },
    exit(run) {
      const columns = (run.world.extensions.get(FIELD) as Field | undefined)?.bodies.columns;
      if (columns && !(columns.flags[run.entity]! & ALERT)) columns.target[run.entity] = -1;
    },
  };
}

/** A sense. `memory` indexes a number in `run.heap.f64` that lasts from one entry to the next. */
export function arenaService(
  sense: (run: Run, field: Field, memory: number) => void,
): ServiceBehaviour {
  return {
    lastingBytes: 8,
    run(run, _at, node) {
      const field = fieldOf(run);
      if (field) sense(run, field, (run.block + node.lastingAt) >> 3);
    },
  };
}

/** Points the errand at the place in a key. False if the key is unset or its entity is gone. */
export function aimAt(run: Run, field: Field, key: Slot): boolean {
  if (!run.isSet(key)) return false;
  run.place(key, place, 0);
  errand.x = place[0]!;
  errand.y = place[1]!;
  if (!Number.isFinite(errand.x + errand.y)) return false;
  if (key.type === 'entity') field.bodies.columns.target[run.entity] = run.entityIn(key);
  return true;
}

/** The failure of a task that could not aim. The debugger tells of an unset key by itself. */
export function aimless(run: Run, key: Slot): 'failure' {
  return run.isSet(key) ? run.fail('that entity was gone') : 'failure';
}

/** Writes the errand's spot to a vector key. */
export function storeSpot(run: Run, key: Slot): void {
  place[0] = errand.x;
  place[1] = errand.y;
  place[2] = 0;
  run.store(key, place, 0);
}

/** A distance in a summary. */
export function metres(value: unknown): string {
  return typeof value === 'number' ? `${value} m` : literal(value);
}

/** A number in the reason for a failure. */
export const rounded = (value: number) => Number(value.toFixed(2));

/** How far the errand's spot is from the agent, in words. */
export function gapWords(run: Run, field: Field): string {
  const { x, y } = field.bodies.columns;
  return `${rounded(lengthOf(errand.x - x[run.entity]!, errand.y - y[run.entity]!))} m away`;
}

export const spotWords = () => `(${rounded(errand.x)}, ${rounded(errand.y)})`;

/** As `run.fail`, for a reason that is put into words only where the agent is traced. */
export function failWith(run: Run, field: Field, reason: (run: Run, field: Field) => string) {
  return run.traced ? run.fail(reason(run, field)) : 'failure';
}

const noWay = (run: Run, field: Field) =>
  `there was no way to ${spotWords()}, ${gapWords(run, field)}`;

export function statusOf(run: Run, field: Field, progress: Progress): Status {
  if (progress === BLOCKED) return failWith(run, field, noWay);
  return progress === ARRIVED ? 'success' : 'running';
}
