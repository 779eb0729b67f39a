import { MAIN, type Run } from './case';
import { Dice } from './dice';
import { withCast } from './random-cast';
import { anyKey, DYNAMIC_TREES, EVENTS, KEYS } from './random-keys';
import { randomScores, randomTest, randomWrite, valueFor } from './random-keys';

/** Each may call those after it. */
const STATIC_TREES = ['outer.bt.json', 'inner.bt.json'];
const ORDERED = ['Sequence', 'Selector', 'ReactiveSequence', 'Priority'];
const UNORDERED = ['RandomSelector', 'Switch', 'Parallel', 'SimpleParallel', 'StateMachine'];
const COMPOSITES = [...ORDERED, ...UNORDERED, 'UtilitySelector', 'RandomSequence'];
const STEPS = 40;

/** A fixed list of seeds. `RANDOM_TREES=100` makes it a hundred times as long. */
export function seeds(count: number): number[] {
  return [...Array(count * Number(process.env.RANDOM_TREES ?? 1)).keys()];
}

/** A random run of one agent. For every other seed it has key sets, enums and lists. */
export function randomSolo(seed: number): Run {
  return seed % 2 === 0 ? randomRun(seed) : withCast(randomRun(seed));
}

/** With pauses, intervals and turns alone among its inputs. */
function paced(run: Run): Run {
  const dice = new Dice(~run.seed);
  const more = dice.several(6, 14, () => {
    const [name, value] = dice.make<unknown>({
      pause: () => dice.chance(0.35),
      interval: () => dice.pick(0, 0.05, 0.2, 0.35),
      stepAlone: () => dice.pick(0, 0.1, 0.25),
    });
    return { step: dice.between(0, STEPS - 1), [name]: value };
  });
  return { ...run, inputs: [...run.inputs, ...more].sort((a, b) => a.step - b.step) };
}

/**
 * The same, but for one seed in three it is that of a squad, which shares some of its keys. For one in
 * five it has pauses and intervals.
 */
export function randomCase(seed: number): Run {
  const run = seed % 5 === 4 ? paced(randomSolo(seed)) : randomSolo(seed);
  if (seed % 3 !== 2) return run;
  const inputs = run.inputs.map((input, index) => ({ ...input, agent: index % 3 }));
  const dice = new Dice(seed);
  const shared = (key) => (!key.local && dice.chance(0.3) ? { ...key, squad: true } : key);
  const trees = Object.entries(run.trees as Record<string, { keys?: object[] }>).map(
    ([path, file]) => [path, { ...file, keys: file.keys?.map(shared) }],
  );
  return { ...run, trees: Object.fromEntries(trees), agents: 3, inputs };
}

/**
 * Trees that compile, of every built-in node type that needs no script, arena or list, and inputs. With
 * `version` 1 they keep to what that version of the format has.
 */
export function randomRun(seed: number, version = 2): Run {
  const dice = new Dice(Math.imul(seed, 0x2c1b3c6d));
  const paths = [MAIN, ...DYNAMIC_TREES, ...STATIC_TREES];
  const focus = dice.pick(0, 0.5, 0.8);
  const inputs = dice.several(40, 80, () => {
    const step = dice.between(0, STEPS - 1);
    const key = dice.chance(focus) ? dice.pick('a', 'b', 'n') : anyKey(dice);
    if (dice.chance(0.3)) return { step, send: dice.pick(...EVENTS) };
    return { step, set: { [key]: valueFor(dice, key) } };
  });
  return {
    trees: Object.fromEntries(
      paths.map((path) => [path, new TreeMaker(dice, path, focus, version).tree()]),
    ),
    dt: 0.1,
    steps: STEPS,
    inputs: inputs.sort((a, b) => a.step - b.step),
    seed,
  };
}

class TreeMaker {
  private count = 0;
  private readonly isMain: boolean;
  private readonly stamp: string;

  constructor(
    private readonly dice: Dice,
    private readonly path: string,
    /** How often to choose what leads to a take-over, which even choices would seldom reach. */
    private readonly focus: number,
    private readonly version: number,
  ) {
    this.isMain = path === MAIN;
    this.stamp = `HitIn_${path.split('.')[0]}`;
  }

  tree() {
    const { dice, isMain } = this;
    const keys = Object.entries(KEYS).map(([name, { type }]) => ({
      name,
      type,
      value:
        type === 'vec2' || name === 'pace' || dice.chance(0.7) ? valueFor(dice, name) : undefined,
      local: (!isMain && dice.chance(0.15)) || undefined,
    }));
    const events = EVENTS.filter(() => dice.chance(isMain ? 0.5 : 0.1)).map((name) => {
      const writes = dice.several(1, 2, () => Object.values(randomWrite(dice)));
      // However often a subtree is called, its events must come to the same.
      return { name, set: isMain ? Object.fromEntries(writes) : { word: '"y"' } };
    });
    const timestamps = [
      { name: 'Saw', setOn: 'Seen' },
      { name: 'Gone', setOn: 'Lost', clears: 'Saw' },
    ];
    return {
      format: 'espalier-tree',
      version: 1,
      whenFinished: dice.chance(0.05) ? 'stop' : undefined,
      keys,
      events,
      timestamps: isMain ? timestamps : [{ name: this.stamp, setOn: 'Hit' }],
      root: this.dressed(
        this.composite(isMain ? dice.between(1, 4) : dice.pick(1, 1, 2)),
        false,
        dice.chance(0.3),
      ),
    };
  }

  /** A chance that only trees of version 2 have. */
  private mayBeNewer(probability: number): boolean {
    return this.version > 1 && this.dice.chance(probability);
  }

  private node([type, params]: [string, object]) {
    return { id: `${this.path.split('.')[0]}${this.count++}`, type, params };
  }

  /** Gives a node services, and decorators drawn in either way. */
  private dressed(bare, mayTakeOver: boolean, isDecorated = this.dice.chance(0.65)) {
    const { dice } = this;
    let top = { ...bare };
    if (dice.chance(0.15)) top.services = dice.several(1, 2, () => this.service());
    if (!isDecorated) return top;
    top.decorators = dice.several(dice.chance(this.focus) ? 1 : 0, 2, () =>
      this.decorator(mayTakeOver),
    );
    while (dice.chance(0.3)) top = { ...this.decorator(mayTakeOver), children: [top] };
    return top;
  }

  private composite(depth: number) {
    const { dice } = this;
    const type = this.mayBeNewer(0.15)
      ? dice.pick('UtilitySelector', 'UtilitySelector', 'RandomSequence', 'RandomSelector')
      : dice.chance(this.focus)
        ? dice.pick('Selector', 'Selector', 'Selector', 'Sequence', 'Priority')
        : dice.pick(...ORDERED, ...UNORDERED);
    const branch = () => {
      if (dice.chance(0.01)) return { ...this.decorator(false), disabled: undefined };
      const bare = depth > 1 && dice.chance(0.5) ? this.composite(depth - 1) : this.task(true);
      return this.dressed(bare, ORDERED.includes(type));
    };
    if (type === 'SimpleParallel') {
      const children = [this.dressed(this.task(false), false), branch()];
      return { ...this.node([type, { finish: dice.pick('immediate', 'delayed') }]), children };
    }
    const isFixed = type === 'Parallel' || type === 'StateMachine';
    const children = dice.several(isFixed || dice.chance(0.97) ? 2 : 0, 4, branch);
    const quota = () => dice.pick<unknown>('all', 'any', dice.between(1, children.length));
    let params = {};
    if (type === 'Parallel') {
      params = { succeedOn: quota(), failOn: quota(), restartFinished: dice.chance(0.3) };
    } else if (type === 'StateMachine') {
      params = { transitions: dice.several(1, 6, () => this.transition(children)) };
    } else if (type === 'UtilitySelector') {
      const commitment = dice.pick<unknown>(0, 0.15, 1, { key: 'f' });
      params = { interval: this.seconds(), commitment, retry: this.seconds() };
    }
    const draws = type === 'RandomSelector' || type === 'RandomSequence';
    if (draws && this.mayBeNewer(0.5)) params = { noRepeat: true };
    for (const child of children) {
      if (draws) child.weight = dice.pick(0, 1, 1, 2.5);
      if (type === 'UtilitySelector') {
        // A child's scores may also lie under the decorators that stand over it.
        const isStanding = !COMPOSITES.includes(child.type) && child.children && dice.chance(0.3);
        (isStanding ? child.children[0] : child).scores = randomScores(dice);
      }
      if ((draws || type === 'UtilitySelector') && this.mayBeNewer(0.25))
        child.weight = dice.pick<unknown>(0.5, { key: 'n' }, { key: 'f' });
      if (type !== 'Parallel' && dice.chance(0.03)) child.disabled = true;
    }
    return { ...this.node([type, params]), children };
  }

  private transition(states: { id: string }[]) {
    const { dice } = this;
    const [cause, value] = dice.make({
      on: () => dice.pick(...EVENTS),
      when: () => this.test(),
      after: () => dice.pick('success', 'failure', 'any'),
    });
    const ids = states.map(({ id }) => id);
    return { from: dice.pick('*', ...ids), to: dice.pick(...ids), [cause]: value };
  }

  private task(mayCall: boolean) {
    const { dice } = this;
    const result = () => dice.pick('success', 'failure');
    const event = () => dice.pick(...EVENTS);
    const key = anyKey(dice);
    const callees = STATIC_TREES.slice(STATIC_TREES.indexOf(this.path) + 1);
    if (dice.chance(0.1)) return this.node(['DynamicSubtree', { key: 'mode' }]);
    if (mayCall && callees.length > 0 && dice.chance(0.12)) {
      const keys = dice.pick({}, { a: 'b' }, { n: 'm', m: 'n' });
      const values = dice.pick({}, { b: true }, { time: 0.2 });
      return this.node(['Subtree', { tree: dice.pick(...callees), keys, values }]);
    }
    if (dice.chance(this.focus)) {
      return this.node(
        dice.pick(['Idle', {}], ['Wait', { seconds: 0.3 }], ['Finish', { result: 'failure' }]),
      );
    }
    const tasks = {
      Wait: () => ({ seconds: this.seconds() }),
      RandomWait: () => ({ min: dice.pick(0, 0.1), max: 0.5 }),
      WaitUntil: () => ({ expression: this.test() }),
      Check: () => ({ expression: this.test() }),
      WaitForEvent: () => ({ event: event(), result: result() }),
      Finish: () => ({ result: result() }),
      Idle: () => ({}),
      SetKey: () => (dice.chance(0.5) ? randomWrite(dice) : { key, value: valueFor(dice, key) }),
      ClearKey: () => ({ key: dice.pick('a', 'n', 'word', 'who', 'v', 'mode') }),
      SendEvent: () => ({ event: event(), stay: dice.chance(0.3) }),
      EmitSignal: () => ({ signal: 'Alarm' }),
      Log: () => ({ message: 'Halt!' }),
    };
    return this.node(dice.make<object>(tasks, 'Wait', 'Wait', 'Wait', 'Idle', 'Finish', 'SetKey'));
  }

  private decorator(mayTakeOver: boolean) {
    const { dice } = this;
    const disabled = dice.chance(0.03) || undefined;
    if (this.mayBeNewer(0.12)) {
      const unless = dice.chance(0.4) ? this.test() : undefined;
      return { ...this.node(['Uninterruptible', { unless }]), disabled };
    }
    if (this.mayBeNewer(0.1)) {
      const count = dice.pick<unknown>(1, 1, 2, { key: 'count' });
      const aborts = mayTakeOver && dice.chance(0.7) ? 'lowerPriority' : undefined;
      return this.node(['Token', { tag: dice.pick('attack', 'attack', 'flank'), count, aborts }]);
    }
    if (mayTakeOver && dice.chance(this.focus / 5)) {
      return this.node(['Cooldown', { seconds: dice.pick(0.2, 0.45), aborts: 'lowerPriority' }]);
    }
    if (dice.chance(0.5 + this.focus / 4)) return { ...this.condition(mayTakeOver), disabled };
    const times = () => (dice.chance(0.2) ? { key: 'count' } : dice.between(0, 3));
    const none = () => ({});
    const decorators = {
      RandomChance: () => ({ probability: dice.pick<unknown>(0.5, 0.8, { key: 'f' }) }),
      Cooldown: () => ({
        seconds: this.seconds(),
        tag: dice.pick(undefined, undefined, 'shout'),
        aborts: mayTakeOver && dice.chance(0.6) ? 'lowerPriority' : undefined,
      }),
      Inverter: none,
      ForceSuccess: none,
      ForceFailure: none,
      TimeLimit: () => ({ seconds: this.seconds() }),
      Repeater: () => ({ limit: times() }),
      Loop: () => ({ count: times(), onFailure: dice.pick('stop', 'continue') }),
      UntilSuccess: () => ({ attempts: times() }),
      UntilFailure: none,
    };
    return { ...this.node(dice.make<object>(decorators, 'Cooldown', 'Cooldown')), disabled };
  }

  private condition(mayTakeOver: boolean) {
    const { dice } = this;
    const ordering = () => dice.pick('==', '!=', '<', '<=', '>', '>=');
    const conditions = {
      Blackboard() {
        const key = dice.pick('a', 'b', 'n', 'f', 'word');
        if (dice.chance(0.2)) return { key, test: dice.pick('isSet', 'isUnset') };
        const test = key === 'n' || key === 'f' ? ordering() : dice.pick('==', '!=');
        return { key, test, value: valueFor(dice, key) };
      },
      CompareKeys: () => ({ left: dice.pick('n', 'f'), test: ordering(), right: 'm' }),
      Condition: () => ({ expression: this.test() }),
      IsAtLocation: () => ({
        here: 'p',
        there: 'q',
        radius: dice.pick<unknown>(2.3, { key: 'count' }),
      }),
      InCone: () => ({ origin: 'p', direction: 'axis', target: 'q', halfAngle: 80 }),
    };
    const [type, params] = dice.chance(this.focus)
      ? ['Condition', { expression: dice.pick('a', 'not a', 'b', 'n > 1', 'a or b') }]
      : dice.make<object>(conditions, 'Blackboard', 'Blackboard', 'Condition');
    const takesOver = mayTakeOver && dice.chance(0.5 + this.focus / 2);
    const aborts = takesOver ? dice.pick('lowerPriority', 'both') : dice.pick('none', 'self');
    const sometimes = () => dice.chance(0.2) || undefined;
    const retrigger = aborts === 'none' ? undefined : sometimes();
    const shared = { invert: sometimes(), continuous: sometimes(), aborts, retrigger };
    return this.node([type, { ...params, ...shared }]);
  }

  private service() {
    const { dice } = this;
    const interval = dice.pick<unknown>(0.1, 0.25, 0.4, { key: 'pace' });
    const period = { interval, deviation: dice.pick(0, 0, 0.1) };
    const disabled = dice.chance(0.05) || undefined;
    return { ...this.node(['UpdateKey', { ...randomWrite(dice), ...period }]), disabled };
  }

  private seconds() {
    return this.dice.pick<unknown>(0, 0.1, 0.2, 0.3, 0.55, { key: 'time' });
  }

  private test(): string {
    return randomTest(this.dice, this.isMain ? 'Saw' : this.stamp);
  }
}
