import { MAX_KEYS } from '../../engine/key-table';
import { fitsType, typeLabel } from '../../expression/values';
import { verifyKeyType } from '../../pack/verify-type';
import * as is from './check-parts';
import { EVENT_FIELDS, KEY_ROLES, LOG_LEVELS, type Field } from './events';
import { FEED_FORMAT, MAX_LISTED_AGENTS, MAX_ROWS } from './messages';
import type { EventRow, FeedMessage, Row } from './messages';

const { whole, text, finite, bool, listOf, map, oneOf, optional, orNull, tuple } = is;

/** A timer may be due never. */
const due: is.Check = (data) => data.value === Infinity || finite(data);

/** NaN and the infinities too. */
const real: is.Check = (data) => data.must(typeof data.value === 'number', 'a number');

const FIELDS: Record<Field & string, is.Check> = {
  node: whole,
  'node?': orNull(whole),
  bool,
  'bool?': orNull(bool),
  text,
  'text?': orNull(text),
  texts: listOf(text),
  'whole?': orNull(whole),
  wholes: listOf(whole),
  value: listOf(is.value, 1),
  scores: listOf(tuple(real, real, listOf(tuple(real, real)), bool, orNull(whole))),
};

const keyMembers = map({
  name: text,
  role: oneOf(KEY_ROLES),
  ownName: optional(text),
});

const keyState: is.Check = (key) => {
  keyMembers(key);
  const [type, value] = [verifyKeyType(key), key.maybe('value')];
  value?.must(fitsType(value.value, type), `a value of the type ${typeLabel(type)}`);
};

const keyframe = map({
  for: oneOf(['watch', 'survey']),
  tree: whole,
  clock: finite,
  stopped: bool,
  running: listOf(whole),
  timers: listOf(tuple(whole, due)),
  keys: listOf(keyState, 2 * MAX_KEYS),
});

/** After the kind and the agent. */
const OTHER_ROWS: Record<Exclude<Row, EventRow>[0], is.Check[]> = {
  keyframe: [keyframe],
  key: [keyState],
  drop: [text, oneOf(KEY_ROLES)],
  timer: [whole, orNull(due)],
  clock: [finite],
  stop: [],
  unwatch: [],
  output: [orNull(whole), oneOf(LOG_LEVELS), text, orNull(text), orNull(whole)],
  spawn: [whole, text, whole, orNull(text), orNull(listOf(text))],
  squad: [orNull(text)],
  pace: [bool, finite],
  swap: [whole],
  despawn: [],
  hit: [text, whole, whole],
};

function fieldCheck(field: Field): is.Check {
  if (typeof field === 'string') return FIELDS[field];
  return field.includes(null) ? orNull(oneOf(field)) : oneOf(field);
}

const ROWS = new Map(
  [
    ...Object.entries(OTHER_ROWS),
    ...[...EVENT_FIELDS].map(([kind, all]) => [kind, all.map(([, it]) => fieldCheck(it))] as const),
  ].map(([kind, rest]) => [kind, tuple(text, kind === 'output' ? orNull(whole) : whole, ...rest)]),
);

const kindOfRow = tuple(oneOf([...ROWS.keys()]));

const row: is.Check = (data) => {
  kindOfRow(data);
  ROWS.get((data.value as Row)[0])!(data);
};

const seconds: is.Check = (data) => data.must(data.number() >= 0, '0 or more');

const STEP = {
  step: whole,
  time: seconds,
  between: optional(oneOf(['host', 'hand'])),
  rows: listOf(row, MAX_ROWS),
};

const MESSAGES: Record<FeedMessage['type'], is.Check> = {
  hello: map({
    format: oneOf([FEED_FORMAT]),
    version: is.versionOf('game'),
    host: oneOf(['arena', 'game']),
    name: text,
    can: listOf(text),
    trees: listOf(text),
    dt: (data) => data.must(data.number() > 0, 'above 0'),
  }),
  step: map({ ...STEP, again: optional(bool), more: optional(bool) }),
  past: map({ agent: whole, steps: listOf(map(STEP)) }),
  dropped: () => {},
  waiting: () => {},
  loaded: map({ tuned: whole, swapped: whole, refusal: optional(text) }),
  bye: map({ reason: text }),
  pack: map({ bytes: is.bytes }),
  tree: map({ hash: text, caller: optional(whole) }),
  name: map({ entity: whole, name: text }),
  tasks: map({ tasks: listOf(tuple(whole, listOf(whole)), MAX_LISTED_AGENTS) }),
  bystanders: map({ entities: listOf(whole, MAX_LISTED_AGENTS) }),
  memory: map({
    trees: listOf(
      map({
        tree: whole,
        agents: whole,
        templateBytes: whole,
        instanceBytes: whole,
        blackboardBytes: whole,
      }),
    ),
    pools: listOf(map({ blockBytes: whole, used: whole, capacity: whole })),
  }),
  held: map({ held: bool }),
  untested: map({ breakpoint: text, types: is.keyTypes }),
  refused: map({ reason: text }),
};

const check = is.byType('message', MESSAGES);

/** Throws unless decoded data has the form of a message. A recording checks what its numbers name. */
export function checkMessage(data: unknown): FeedMessage {
  check(data);
  return data as FeedMessage;
}
