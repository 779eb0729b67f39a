import type { NodeGuide } from '../../nodes/guide';
import { defineNode } from '../../nodes/node-type';
import type { Run } from '../../engine/run';
import { fitsType, typedOf, type Typed, type Value } from '../../expression/values';
import { word } from '../../nodes/wording';
import { Disc } from '../space/segment';
import { arenaTask, DISTANCE, metres } from './shared';

interface Message {
  readonly event: string;
  readonly keys: readonly { name: string; type: Typed; value: Value | undefined }[];
}

const area = new Disc();

function receive(run: Run, { event, keys }: Message): void {
  for (const { name, type, value } of keys) {
    const key = run.declare(name, type);
    if (value === undefined) run.unset(key);
    else if (fitsType(value, key as Typed)) run.write(key, value);
  }
  run.send(event);
}

export const broadcast = defineNode({
  type: 'Broadcast',
  kind: 'task',
  traits: { event: 'sendsToOthers', namesEntities: 'to' },
  params: {
    event: { type: 'event' },
    keys: { type: 'keys', optional: true },
    radius: { ...DISTANCE, default: 15 },
    to: { type: 'text', default: '' },
  },
  build: ({ event, keys = [], radius, to }) =>
    arenaTask((run, field) => {
      const { entity } = run;
      const { x, y, agent, kind } = field.bodies.columns;
      const picked = to.trim() === '' ? undefined : field.names.pick(to);
      // A key that the tree does not declare has a type once a script or the game has set it.
      const shared = keys
        .flatMap((key) => run.typed(key) ?? [])
        .map((key) => ({ name: key.name, type: typedOf(key as Typed), value: run.read(key) }));
      const message = { event, keys: shared };
      const count = field.neighbours.within(area.set(x[entity]!, y[entity]!, run.amount(radius)));
      field.effects.add('broadcast', area);
      for (let i = 0; i < count; i++) {
        const other = field.neighbours.found[i]!;
        if (other === entity || agent[other]! < 0 || picked?.[kind[other]!] === 0) continue;
        run.world.visit(agent[other]!, receive, message);
      }
      return 'success';
    }),
});

export const broadcastGuide: NodeGuide = {
  node: broadcast,
  title: 'Broadcast',
  group: 'Arena',
  icon: 'megaphone',
  aliases: ['Alert', 'Call For Help', 'Tell'],
  help: 'Copies chosen keys to the other agents within a radius, then sends them an event, and succeeds.',
  params: {
    event: { title: 'Event', help: 'The event that they are sent.' },
    keys: {
      title: 'Keys',
      help: 'Each is copied to their key of the same name, unless that has another type.',
    },
    radius: { title: 'Radius', help: 'How far it reaches, through walls too.', unit: 'm' },
    to: {
      title: 'To',
      help: 'Names or teams of entities, with commas between them. Left empty, every agent.',
    },
  },
  summary: ({ event, radius }) => `${word(event)} to agents within ${metres(radius)}`,
  outcomes: () => ['success'],
};
