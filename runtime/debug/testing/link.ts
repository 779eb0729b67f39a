import { BUILT_IN } from '../../catalogue';
import { Dice } from '../../conformance/testing/dice';
import { Reporter } from '../explain/reporter';
import { TimelineWindow } from '../explain/timeline/window';
import { Recording } from '../record/recording';
import { Feed } from '../send/feed';
import { checkCommand } from '../wire/check-command';
import { checkMessage } from '../wire/check-message';
import { FrameReader, writeFrame } from '../wire/frames';
import { targetOf } from './debug';

export const GAME = {
  host: 'game',
  name: 'The game',
  dt: 0.1,
  can: ['pause', 'edit'],
  nameOf: (entity) => `Enemy ${entity}`,
};

/**
 * A world's feed and a recording with nothing but bytes between them. As on a socket, those arrive
 * later, at `pump`, and in pieces of any size.
 */
export function link(world, host = GAME, options = {}) {
  const [told, asked] = [[], []];
  const feed = new Feed(world, host, (message) => told.push(writeFrame(message)));
  const recording = new Recording({
    guides: () => BUILT_IN.guides,
    send: (command) => asked.push(writeFrame(command)),
    ...options,
  });
  const ways = [
    { frames: told, next: 0, reader: new FrameReader(checkMessage, (it) => recording.take(it)) },
    { frames: asked, next: 0, reader: new FrameReader(checkCommand, (it) => feed.obey(it)) },
  ];
  const dice = new Dice(1);

  function pump() {
    for (let way; (way = ways.find(({ frames, next }) => next < frames.length));) {
      const frame = way.frames[way.next++];
      const cut = dice.between(0, frame.length);
      way.reader.read(frame.subarray(0, cut));
      way.reader.read(frame.subarray(cut));
    }
  }

  function send(...commands) {
    for (const command of commands) recording.send(command);
    pump();
  }

  /** A game's loop. */
  function step(...dts) {
    for (const dt of dts) {
      if (!feed.mayStep()) continue;
      world.step(dt);
      feed.stepped();
      pump();
    }
  }

  feed.open();
  pump();
  return { feed, recording, told, asked, pump, send, step };
}

/** Plays a run in an arena that cannot replay, with these entities watched from the start. */
export function linkedRun(run, entities, { dtOf, withDocuments = true } = {}) {
  const target = targetOf(run, { dtOf });
  const documents = () => (withDocuments ? target.trees() : undefined);
  const options = { guides: () => target.guides, documents };
  const linked = link(target.world, { ...target.host, can: [], edition: undefined }, options);
  linked.send({ type: 'watch', agents: entities.map(target.agentOf) });
  linked.send({ type: 'ask', for: 'bystanders' });
  for (let step = 0; step <= run.steps; step++) {
    if (step > 0) target.step();
    if (step > 0) linked.feed.stepped();
    for (const timed of run.inputs) if (timed.step === step) target.apply(timed.input);
    linked.feed.edited();
    linked.pump();
    run.afterStep?.(target, linked.recording);
  }
  return linked;
}

/** What a debugger's windows would be told of one agent at one moment of a recording. */
export function reportsAt(recording, agent, moment, { node, documents = {} } = {}) {
  const watched = recording.population.ofAgent(agent)?.id;
  const viewpoint = {
    recording,
    record: recording.records.get(agent),
    moment,
    status: { ...moment, end: recording.end, playing: false, watched },
    window: new TimelineWindow(),
    recordsOf: () => [recording.records.get(agent) ?? []].flat(),
    interest: { agents: [], span: 30, node },
    version: 0,
    settled: true,
    documents,
    checkpointUse: { checkpoints: 0, checkpointBytes: 0 },
  };
  const reports = new Reporter(viewpoint, () => 0).collect();
  return Object.fromEntries(reports.map(({ type, body }) => [type, body]));
}
