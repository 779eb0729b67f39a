import type { NodeInfo } from '../../engine/template';
import type { Guides } from '../../nodes/guide';
import { DamageError } from '../../pack/cbor';
import type { PackedTree } from '../../pack/format';
import type { Moment } from '../protocol';
import { FEED_VERSION, MAX_FEED_NODES } from '../wire/messages';
import type { FeedCommand, FeedMessage, Hello, HostMemory } from '../wire/messages';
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
}

export interface Hit {
  readonly breakpoint: string;
  readonly entity: number;
  /** A negative `event` counts back from the step's end. */
  readonly moment: Moment;
}

/** All that a feed has told. Explanations, the timeline and findings are read from this alone. */
export class Recording {
  readonly nodes: NodeIndex;
  readonly population = new Population();
  readonly log: Log;
  readonly breakpoints: BreakpointList;
  /** By agent: the latest unbroken stretch for which it was watched. */
  readonly records = new Map<number, AgentRecord>();
  survey: Survey;
  hello: Hello | undefined;
  times = new StepTimes(1);
  /** The furthest step that has been told; -1 before any. */
  end = -1;
  /** Goes up with all that could change the findings or the profile, which a replayed step cannot. */
  surveyVersion = 0;
  /** Whether the host's AI stands still for the debugger. */
  held = false;
  /** These wait for whoever shows them to take them out. */
  readonly hits: Hit[] = [];
  readonly refusals: string[] = [];
  // The latest answers to `ask`.
  tasks: ReadonlyMap<number, readonly NodeInfo[]> = new Map();
  bystanders: readonly number[] = [];
  memory: HostMemory = { trees: [], pools: [] };
  readonly trees: FeedTrees;

  /** The records of the agents that are being watched. */
  private readonly open = new Map<number, AgentRecord>();

  constructor(private readonly options: RecordingOptions) {
    this.trees = new FeedTrees(options.mostNodes ?? MAX_FEED_NODES);
    for (const pack of options.packs ?? []) this.trees.addPack(pack);
    this.nodes = new NodeIndex(options.guides);
    this.log = new Log(this.nodes);
    this.breakpoints = new BreakpointList((command) => this.send(command));
    this.survey = new Survey(this.nodes, 0);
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
      case 'pack':
        return trees.addPack(message.bytes);
      case 'tree':
        return this.addTree(message.hash, message.caller);
      case 'name':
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
    }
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
    this.survey = new Survey(this.nodes, this.end);
    this.surveyVersion++;
    this.send({ type: 'survey', agents: [] });
    this.enrol();
  }

  private greet(hello: Hello): void {
    this.hello = hello;
    this.times = new StepTimes(hello.dt);
    const has = hello.trees.filter((hash) => this.trees.has(hash));
    this.send({ type: 'start', version: FEED_VERSION, has });
  }

  private addTree(hash: string, caller: number | undefined): void {
    const template = this.trees.add(hash, caller);
    const documents =
      caller === undefined
        ? this.options.documents?.(template.packed)
        : this.nodes.documentsOf(this.trees.node(caller));
    this.nodes.add(template, documents);
    this.breakpoints.addTemplate(template);
  }

  private takeStep(message: StepMessage): void {
    const { step, time, again, between } = message;
    if (again ? step > this.end : step < this.end) {
      throw new DamageError(`Step ${step} cannot come ${again ? 'again ' : ''}after ${this.end}.`);
    }
    if (!again) this.surveyVersion++;
    if (step > this.end) {
      if (time < this.times.timeOf(this.end) - 1e-3 && this.end >= 0) {
        throw new DamageError(`Time runs backward in step ${step}.`);
      }
      if (this.end < 0) this.survey = new Survey(this.nodes, step);
      this.times.add((this.end = step), time);
    }
    for (const record of this.open.values()) {
      if (record.leadsTo(step, between !== undefined)) record.to = step;
      else this.open.delete(record.agent);
    }
    for (const row of message.rows) this.takeRow(row, message);
    if (again || message.more) return;
    for (const record of this.open.values()) record.trim();
    this.enrol();
  }

  private takeRow(row: Row, message: StepMessage): void {
    const { step, time, between } = message;
    const { trees, population } = this;
    if (row[0] === 'output') return this.takeOutput(row, message);
    const agent = row[1];
    const record = this.open.get(agent);
    const survey = message.again ? undefined : this.survey;
    switch (row[0]) {
      case 'spawn':
        return population.spawn(agent, row[2], row[3], trees.template(row[4]), step);
      case 'swap':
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
    const { entity } = this.lifeOf(agent);
    if (keyframe.for === 'survey') return this.survey.admit(agent, entity, state, step, time);
    let record = this.records.get(agent);
    if (!record?.leadsTo(step, between !== undefined)) {
      record = new AgentRecord(agent, between ? step : Math.max(0, step - 1));
      this.records.set(agent, record);
    }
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
    this.log.add(entry, { at: step, time, agent: life && { id: life.entity, name: life.name } });
  }

  private lifeOf(agent: number) {
    return this.population.ofAgent(agent) ?? this.population.mustLive(agent);
  }

  private enrol(): void {
    const agents = this.survey.choose(this.population, this.open.keys());
    if (agents) this.send({ type: 'survey', agents });
  }
}
