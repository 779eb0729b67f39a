import type { FactorValue, Happening, HostReason } from '../../engine/trace';

/** One thing that an agent did, with what only its host knows of it. */
export type AgentEvent = Happening & {
  /** For an abort by the host: why. */
  readonly host?: HostReason;
  /** For a write or an event: the script that was running. */
  readonly script?: string;
};

/**
 * How a member travels. A `node` goes by its number, and a `value` as a list that is empty for an
 * unset key. With `?` it may be missing, and is then null. A list of texts is a choice among them.
 * `scores` are a list of `ScoreRow`.
 */
export type Field =
  | 'node'
  | 'node?'
  | 'bool'
  | 'bool?'
  | 'text'
  | 'text?'
  | 'texts'
  | 'whole?'
  | 'wholes'
  | 'value'
  | 'scores'
  | readonly (string | null)[];

// prettier-ignore
export type ScoreRow = readonly [
  score: number, weight: number, factors: readonly FactorValue[], out: boolean, refusedBy: number | null,
];

type Fields<Kind> = {
  readonly [Member in keyof Extract<AgentEvent, { event: Kind }>]?: Field;
};

export const KEY_ROLES = ['key', 'timestamp', 'cooldown', 'token'] as const;
export const LOG_LEVELS = ['trace', 'debug', 'info', 'warn', 'error', 'critical'] as const;

const AUTHOR = { by: 'node?', byAgent: 'whole?', script: 'text?' } as const;
const PLACE = { file: 'text?', line: 'whole?' } as const;

/**
 * The row of each event is its kind, its agent, and then these members in order. This one table drives
 * sending, checking and reading. Add a member only at the end, and only as one that may be missing.
 */
const EVENTS: { readonly [Kind in AgentEvent['event']]: Fields<Kind> } = {
  enter: { node: 'node' },
  exit: { node: 'node', status: ['success', 'failure', 'aborted'], because: 'text?' },
  service: { node: 'node' },
  refuse: { node: 'node', blocks: 'node?' },
  abort: {
    node: 'node',
    reason: ['self', 'lowerPriority', 'continuous', 'rule', 'host'],
    by: 'node?',
    keys: 'texts',
    host: ['abort', 'swap', 'reload', 'despawn', null],
    tuned: 'bool?',
  },
  transition: { node: 'node', to: 'text', trigger: ['on', 'when', 'after'], cause: 'text' },
  scores: { node: 'node', children: 'scores', running: 'whole?', best: 'whole?' },
  hold: { node: 'node', holding: 'bool' },
  wait: { node: 'node', keys: 'texts' },
  token: { node: 'node', tag: 'text', holders: 'wholes' },
  write: {
    key: 'text',
    role: KEY_ROLES,
    value: 'value',
    previous: 'value',
    during: 'text?',
    ...AUTHOR,
  },
  event: { name: 'text', ...AUTHOR },
  signal: { name: 'text', node: 'node?' },
  log: { node: 'node?', level: LOG_LEVELS, message: 'text', ...PLACE },
  error: { node: 'node?', message: 'text', ...PLACE },
};

export const EVENT_FIELDS: ReadonlyMap<string, readonly (readonly [member: string, Field])[]> =
  new Map(Object.entries(EVENTS).map(([kind, fields]) => [kind, Object.entries<Field>(fields)]));
