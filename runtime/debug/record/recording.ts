import type { NodeInfo } from '../../engine/template';
import type { Guides } from '../../nodes/guide';
import { DamageError } from '../../pack/cbor';
import type { PackedTree } from '../../pack/format';
import type { Moment } from '../protocol';
import { FEED_VERSION, MAX_FEED_NODES } from '../wire/messages';
import type { FeedCommand, FeedMessage, Hello, HostMemory, PastMessage } from '../wire/messages';
import type { Keyframe, OutputRow, Row, StepMessage } from '../wire/messages';
import { AgentRecord } from './agent-record';
import { keyId } from './agent-state';
import { BreakpointList } from './breakpoints';
import { Log } from './log';
import { NodeIndex, type Documents } from './node-index';
import { Population } from './population';
import { StepTimes } from './step-times';
import { Survey } from './survey';
import { FeedTrees } from './trees';

/** What the editor brings to a feed. */
export interface RecordingOptions {
  guides(): Guides;
  /** The files that a tree was baked from, if the editor has them. Otherwise the pack is described. */
  documents?(tree: PackedTree): Documents | undefined;
  /** Packs that the host need not send. */
  readonly packs?: readonly Uint8Array[];
  /** Left out for a feed from a file, which takes no commands. */
  send?(command: FeedCommand): void;
  /** Left out, `MAX_FEED_NODES`. */
  readonly mostNodes?: number;
  /** Left out, `SURVEY_SIZE`. */
  readonly mostSurveyed?: number;
}

export interface Hit {
  readonly breakpoint: string;
  readonly agent: number;
  readonly entity: number;
  /** A negative `event` counts back from the step's end. */
  readonly moment: Moment;
}

/** Roughly the bytes that each of these takes for as long as the recording lasts. */
const WEIGHTS = { row: 60, step: 50, agent: 400, name: 100, node: 1000, packByte: 10 };

/** What a `past` message may not hold, since it tells of one agent's own doings. */
const NOT_OF_THE_PAST = new Set<Row[0]>(['spawn', 'swap', 'squad', 'pace', 'output', 'hit']);

/** All that a feed has told. Explanations, the timeline and findings are read from this alone. */
export class Recording {
  readonly nodes: NodeIndex;
  readonly population = new Population();
  readonly log: Log;
  readonly breakpoints: BreakpointList;
  /** By agent: the latest unbroken stretch for which it was watched. */
  readonly records = new Map<number, AgentRecord>();
  /**
   * The agents' earlier stretches, oldest first. They are kept only for a game, which cannot replay
   * them.
   */
  readonly earlierRecords: AgentRecord[] = [];
  survey: Survey;
  hello: Hello | undefined;
  times = new StepTimes(1);
  /** The step at which the feed began. */
  start = 0;
  /** The furthest step that has been told; -1 before any. */
  end = -1;
  /** Goes up with all that could change the findings or the profile, which a replayed step cannot. */
  surveyVersion = 0;
  /** Whether the host's AI stands still for the debugger. */
  held = false;
  /** How many steps the host has left untold. */
  droppedSteps = 0;
  /** Roughly the bytes that it has taken in and kept. It never goes down. */
  weight = 0;
  /** Queues that the code which shows these things empties. */
  readonly hits: Hit[] = [];
  readonly refusals: string[] = [];
  // The latest answers to `ask`.
  tasks: ReadonlyMap<number, readonly NodeInfo[]> = new Map();
  bystanders: readonly number[] = [];
  memory: HostMemory = { trees: [], pools: [] };
  readonly trees: FeedTrees;

  /** The records of the agents that are being watched. */
  private readonly open = new Map<number, AgentRecord>();
  private isAfterDrop = false;

  constructor(private readonly options: RecordingOptions) {
    this.trees = new FeedTrees(options.mostNodes ?? MAX_FEED_NODES);
    for (const pack of options.packs ?? []) this.trees.addPack(pack);
    this.nodes = new NodeIndex(options.guides);
    this.log = new Log(this.nodes);
    this.breakpoints = new BreakpointList((command) => this.send(command));
    this.survey = this.surveyFrom(0);
  }

  send(command: FeedCommand): void {
    this.options.send?.(command);
  }

  /** Takes a message of the right form. Throws a `DamageError` if it names what has not been told. */
  take(message: FeedMessage): void {
    if ((message.type === 'hello') === (this.hello !== undefined)) {
      throw new DamageError('A feed has one "hello" message, before any other.');
    }
    const { trees } = this;
    switch (message.type) {
      case 'hello':
        return this.greet(message);
      case 'step':
        return this.takeStep(message);
      case 'past':
        return this.takePast(message);
      case 'dropped':
        this.isAfterDrop = true;
        return;
      case 'pack':
        this.weight += message.bytes.length * WEIGHTS.packByte;
        return trees.addPack(message.bytes);
      case 'tree':
        return this.addTree(message.hash, message.caller);
      case 'name':
        this.weight += WEIGHTS.name;
        return this.population.name(message.entity, message.name);
      case 'tasks':
        this.tasks = new Map(
          message.tasks.map(([agent, tasks]) => [agent, tasks.map((task) => trees.node(task))]),
        );
        return;
      case 'bystanders':
        this.bystanders = message.entities;
        return;
      case 'memory':
        for (const { tree } of message.trees) trees.template(tree);
        this.memory = message;
        return;
      case 'held':
        this.held = message.held;
        return;
      case 'untested':
        return this.breakpoints.compileFor(message.breakpoint, message.types);
      case 'refused':
        return void this.refusals.push(message.reason);
      default:
        // The rest are for whoever holds the connection.
        return;
    }
  }

  /** Whether the host is telling of this agent. */
  isOpen(agent: number): boolean {
    return this.open.has(agent);
  }

  /** For a run that takes a new course from this step. */
  dropAfter(step: number): void {
    for (const record of this.records.values()) if (record.to > step) record.dropAfter(step);
    if (step >= this.end) return;
    this.end = step;
    this.surveyVersion++;
    for (const part of [this.population, this.times, this.log]) part.dropAfter(step);
  }

  /** Starts findings and the profile afresh. */
  restartSurvey(): void {
    this.survey = this.surveyFrom(this.end);
    this.surveyVersion++;
    this.send({ type: 'survey', agents: [] });
    this.enrol();
  }

  private get isOfGame(): boolean {
    return this.hello?.host === 'game';
  }

  private surveyFrom(step: number): Survey {
    return new Survey(this.nodes, step, this.options.mostSurveyed);
  }

  /** No record goes on across the gap, and what the survey counts as running may have ended in it. */
  private noteDrop({ step, time }: StepMessage): void {
    const count = Math.max(0, step - this.end);
    this.isAfterDrop = false;
    this.droppedSteps += count;
    this.open.clear();
    this.survey = this.surveyFrom(step);
    const message = `The debugger fell behind the game, which left ${count} steps untold.`;
    this.log.add({ level: 'warn', message }, { at: step, time });
  }

  private greet(hello: Hello): void {
    this.hello = hello;
    if (this.isOfGame) this.population.goesBy = 'agent';
    this.times = new StepTimes(hello.dt);
    const has = hello.trees.filter((hash) => this.trees.has(hash));
    this.send({ type: 'start', version: FEED_VERSION, has });
  }

  private addTree(hash: string, caller: number | undefined): void {
    const template = this.trees.add(hash, caller);
    const documents =
      caller === undefined || this.isOfGame
        ? this.options.documents?.(template.packed)
        : this.nodes.documentsOf(this.trees.node(caller));
    this.weight += (1 + template.nodes.length) * WEIGHTS.node;
    this.nodes.add(template, documents);
    this.breakpoints.addTemplate(template);
  }

  private takeStep(message: StepMessage): void {
    const { step, time, again, between } = message;
    if (again ? step > this.end : step < this.end) {
      throw new DamageError(`Step ${step} cannot come ${again ? 'again ' : ''}after ${this.end}.`);
    }
    if (!again) this.surveyVersion++;
    if (this.isAfterDrop) this.noteDrop(message);
    if (step > this.end) {
      if (time < this.times.timeOf(this.end) - 1e-3 && this.end >= 0) {
        throw new DamageError(`Time runs backward in step ${step}.`);
      }
      if (this.end < 0) this.survey = this.surveyFrom((this.start = step));
      this.weight += WEIGHTS.step;
      this.times.add((this.end = step), time);
    }
    for (const record of this.open.values()) {
      if (record.leadsTo(step, between !== undefined)) record.to = step;
      else this.open.delete(record.agent);
    }
    for (const row of message.rows) this.takeRow(row, message);
    if (again || message.more) return;
    for (const record of this.open.values()) record.trim();
    this.survey.stepped(step, time, this.population);
    this.enrol();
  }

  private takePast({ agent, steps }: PastMessage): void {
    const [first] = steps;
    if (!first) return;
    this.lifeOf(agent);
    for (const { step, time } of steps.toReversed()) this.times.addEarlier(step, time);
    const record = this.beginRecord(agent, first);
    for (const past of steps) {
      if (past.step < record.to || past.step > this.end) {
        throw new DamageError(`Step ${past.step} is out of order in the past of agent ${agent}.`);
      }
      record.to = past.step;
      for (const row of past.rows) {
        if (row[1] !== agent || NOT_OF_THE_PAST.has(row[0])) {
          throw new DamageError(`A "${row[0]}" row is no part of the past of agent ${agent}.`);
        }
        this.takeRow(row, { ...past, type: 'step', again: true, more: undefined });
      }
    }
    if (this.open.has(agent)) record.to = this.end;
  }

  private beginRecord(agent: number, { step, between }: Pick<StepMessage, 'step' | 'between'>) {
    const before = this.records.get(agent);
    if (before && this.isOfGame) this.earlierRecords.push(before);
    const worldTime = this.isOfGame ? (at: number) => this.times.timeOf(at) : undefined;
    const record = new AgentRecord(agent, between ? step : Math.max(0, step - 1), worldTime);
    this.weight += WEIGHTS.agent;
    this.records.set(agent, record);
    this.open.set(agent, record);
    return record;
  }

  private takeRow(row: Row, message: StepMessage): void {
    const { step, time, between } = message;
    const { trees, population } = this;
    if (row[0] === 'output') return this.takeOutput(row, message);
    const agent = row[1];
    const record = this.open.get(agent);
    const survey = message.again ? undefined : this.survey;
    if (record) this.weight += WEIGHTS.row;
    switch (row[0]) {
      case 'spawn':
        this.weight += WEIGHTS.agent;
        return population.spawn(row, trees.template(row[4]), step);
      case 'squad':
        return population.joinSquad(agent, row[2] ?? undefined, step);
      case 'pace':
        return population.setPace(agent, { at: step, paused: row[2], interval: row[3] });
      case 'swap':
        this.weight += WEIGHTS.row;
        return population.swap(agent, trees.template(row[2]), step);
      case 'despawn':
        if (survey) population.despawn(agent, step);
        survey?.dismiss(agent);
        record?.addChange({ kind: 'keyframe', state: undefined });
        return void this.open.delete(agent);
      case 'keyframe':
        return this.takeKeyframe(agent, row[2], message);
      case 'key':
        survey?.noteKey(agent, row[2]);
        return record?.addChange({ kind: 'key', id: keyId(row[2].name, row[2].role), key: row[2] });
      case 'drop':
        survey?.noteKey(agent, { name: row[2], role: row[3] });
        return record?.addChange({ kind: 'key', id: keyId(row[2], row[3]), key: undefined });
      case 'timer':
        return record?.addChange({
          kind: 'timer',
          node: trees.node(row[2]),
          due: row[3] ?? undefined,
        });
      case 'clock':
        return record?.setClock(row[2]);
      case 'stop':
        return record?.addChange({ kind: 'stop' });
      case 'unwatch':
        return void this.open.delete(agent);
      case 'hit': {
        // Between steps, the agent's events in the step itself may never have been counted.
        const moment = { at: step, event: between ? -1 - row[4] : row[3] };
        return void this.hits.push({
          breakpoint: row[2],
          agent,
          entity: this.lifeOf(agent).entity,
          moment,
        });
      }
      default: {
        const is = trees.eventOf(row);
        record?.entries.push({ at: step, between, is });
        survey?.hear(agent, is, step, time);
      }
    }
  }

  private takeKeyframe(agent: number, keyframe: Keyframe, message: StepMessage): void {
    const { step, time, between } = message;
    const state = this.trees.stateOf(keyframe);
    const life = this.lifeOf(agent);
    if (keyframe.for === 'survey') return this.survey.admit(life, state, step, time);
    this.weight += keyframe.keys.length * WEIGHTS.name;
    let record = this.records.get(agent);
    if (!record?.leadsTo(step, between !== undefined)) record = this.beginRecord(agent, message);
    this.open.set(agent, record);
    record.to = step;
    record.addChange({ kind: 'keyframe', state });
    record.setClock(keyframe.clock);
  }

  private takeOutput(row: OutputRow, { step, time }: StepMessage): void {
    const [, agent, node, level, message, file, line] = row;
    const life = this.population.ofAgent(agent ?? -1);
    const info = typeof node === 'number' ? this.trees.node(node) : undefined;
    const entry = { level, message, node: info, file: file ?? undefined, line: line ?? undefined };
    this.log.add(entry, { at: step, time, agent: life && { id: life.id, name: life.name } });
  }

  private lifeOf(agent: number) {
    return this.population.ofAgent(agent) ?? this.population.mustLive(agent);
  }

  private enrol(): void {
    const agents = this.survey.choose(this.population, this.open.keys());
    if (agents) this.send({ type: 'survey', agents });
  }
}
