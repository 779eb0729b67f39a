import { describe, expect, test } from 'vitest';
import { keys, n, served, under } from '../../../testing/trees';
import { debug, named, runOf } from '../../testing/debug';
import { editor } from '../../testing/game';

function played(tree, steps, interest) {
  const run = debug(runOf(tree));
  run.attend(interest);
  run.play(steps);
  return run;
}

const when = (expression, more) => n('Condition', { expression, aborts: 'both', ...more });
const never = n('Condition', { expression: 'false' });
const spans = (bars) => bars.map(({ title, from, to }) => `${title} ${from}-${to}`);
const SPANS = [2, 10, 30, 120, 600];

describe('tasks that end at once', () => {
  const failing = named(
    'Try:Sequence',
    {},
    named('Shout:Finish'),
    named('Open:Finish', { result: 'failure' }),
  );

  test.each(SPANS)('are one red bar that counts each outcome, with %i s on show', (span) => {
    const { bars, states, from } = played(failing, 400, { span }).seen.timeline;
    const count = 400 - from;
    expect(bars).toMatchObject([
      {
        status: 'failure',
        from: from + 1,
        to: 400,
        parts: [
          { title: 'Open', status: 'failure', count },
          { title: 'Shout', status: 'success', count },
        ],
      },
    ]);
    expect(states.map(({ status }) => status)).toEqual(['failure']);
  });

  test.each(SPANS)('one failure among them shows where it was, with %i s on show', (span) => {
    const fail = under(n('Condition', { expression: 'bad' }), n('Finish', { result: 'failure' }));
    const root = n('Selector', {}, fail, n('Finish'));
    const run = played({ keys: keys({ bad: 'bool' }), root }, 200, { span });
    run.set('bad', true);
    run.play(1);
    run.set('bad', false);
    const { bars, from, to } = run.play(10).timeline;
    const failed = bars.filter(({ status }) => status === 'failure');
    expect(failed).toHaveLength(1);
    expect(Math.abs(failed[0].from - 201)).toBeLessThanOrEqual((to - from) / 160);
    expect(bars[0].status).toBe('success');
  });

  test('a Check that says no is no failure', () => {
    const root = n('Selector', {}, n('Check', { expression: 'false' }), n('Idle'));
    const { bars } = played(root, 5).seen.timeline;
    expect(bars.map(({ status }) => status)).toEqual(['refused', 'running']);
  });
});

describe('the state lane', () => {
  const withKey = (root) => ({ keys: keys({ k: 'bool' }), root });
  function statesOf(root, interest) {
    const run = played(withKey(root), 20, interest);
    run.set('k', true);
    return spans(run.play(20).timeline.states);
  }
  const machine = (id, ...states) =>
    named(
      `${id}:StateMachine`,
      { transitions: [{ from: states[0].id, when: 'k', to: states[1].id }] },
      ...states,
    );
  const alarm = under(when('k'), named('Alarm:Sequence', {}, named('Run:Idle')));

  test('names the state of the outermost machine, also under a choice', () => {
    const inner = machine('Calm', named('Sit:Idle'), named('Stand:Idle'));
    const root = n('Selector', {}, machine('Mood', inner, named('Angry:Idle')), n('Idle'));
    expect(statesOf(root)).toEqual(['Calm 1-21', 'Angry 21-40']);
  });

  test('else names the branch under the first choice, past a Sequence and a mere group', () => {
    const group = named('Duty:Selector', {}, alarm, named('Rest:Idle'));
    const choice = n('Selector', {}, under(never, n('Idle')), group);
    const root = n('Sequence', {}, named('Wake:Wait', { seconds: 1 }), choice);
    expect(statesOf(root)).toEqual(['Wake 1-11', 'Rest 11-21', 'Alarm 21-40']);
  });

  test('knows a branch that began before the window, and keeps it whole under a loop', () => {
    const looped = under(n('Loop'), named('Rest:Wait', { seconds: 0.5 }));
    expect(statesOf(n('Selector', {}, alarm, looped), { span: 3 })).toEqual([
      'Rest 10-21',
      'Alarm 21-40',
    ]);
  });

  test('shows the tree failing where every branch refuses', () => {
    const root = named('Brain:Selector', {}, alarm, under(never, n('Idle')));
    expect(played(withKey(root), 20).seen.timeline.states).toMatchObject([
      { status: 'failure', parts: [{ title: 'Brain', count: 20 }] },
    ]);
  });
});

describe('going to an abort', () => {
  function visited(condition) {
    const fight = under(condition, named('Fight:Idle'));
    const root = n('Selector', {}, fight, named('Rest:Idle'));
    const run = played({ keys: [{ name: 'k', type: 'int', value: 1 }], root }, 5);
    run.set('k', 2);
    const [mark] = run.play(9).timeline.marks.filter(({ kind }) => kind === 'abort');
    const { agent, why } = run.send({ type: 'seek', ...mark.moment });
    expect(why.aborts[0].moment).toEqual(mark.moment);
    return { run, text: mark.text, task: agent.path.at(-1).title };
  }

  test('shows the aborted branch beside the one that took over', () => {
    const { run, text, task } = visited(when('k == 2'));
    expect([text, task]).toEqual(['Rest aborted', 'Fight']);
    expect(run.statuses()).toMatchObject({ Rest: 'aborted', Fight: 'running' });
    expect(run.why()).toMatch(/^Rest was aborted .* Fight took over\.$/);
  });

  test('stops at its instant, and says so, where the branch starts over in the same step', () => {
    const { run, text, task } = visited(when('k > 0', { retrigger: true }));
    expect([text, task, run.statuses().Fight]).toEqual(['Fight aborted', 'Fight', 'aborted']);
    expect(run.event()).toBe(
      'Fight was aborted at this instant. It starts over before the end of step 5.',
    );
  });
});

describe('a plot', () => {
  const tree = {
    keys: [
      { name: 'health', type: 'float', value: 80 },
      { name: 'alert', type: 'bool', value: false },
      { name: 'ticks', type: 'int', value: 0 },
    ],
    root: served(
      n('UpdateKey', { key: 'ticks', expression: 'ticks + 1', interval: 0.1 }),
      n('Idle'),
    ),
  };

  test('has each value from its step on, with a gap where the key is unset', () => {
    const run = played(tree, 10, { plotted: ['health', 'alert', 'missing'] });
    for (const health of [30, undefined, 55]) {
      run.set('health', health);
      if (health === 55) run.set('alert', true);
      run.play(10);
    }
    const [health, alert, ...rest] = run.seen.timeline.plots;
    expect(health.points.map(([at, value]) => `${at}: ${value}`).join(', ')).toBe(
      '0: 80, 10: 30, 20: null, 30: 55, 40: null',
    );
    expect(alert.segments).toEqual([
      { from: 0, to: 30, text: 'false' },
      { from: 30, to: 40, text: 'true' },
    ]);
    expect(rest).toEqual([]);
  });

  test('of a long run is small, and keeps a spike of one step', () => {
    const run = played(tree, 1500, { span: 600, plotted: ['ticks'] });
    run.set('ticks', -500);
    run.set('ticks', 1500);
    const { points } = run.play(1500).timeline.plots[0];
    expect(points).toContainEqual([1500, -500]);
    expect(points.length).toBeLessThan(250);
  });
});

test('a game tells of an added agent from then on, and of its past if it keeps one', () => {
  const gapsWith = (options) => {
    const app = editor();
    const { world, frames } = app.game({ agents: 2, ...options });
    app.settle();
    frames(20);
    app.attend({ added: [0, 1], plotted: ['fear'] });
    world.set(1, 'alarm', true);
    frames(10);
    const [{ agent, states, gaps }, ...rest] = app.settle().timelines;
    expect([agent.id, states.at(-1).title, rest]).toEqual([1, 'Flee', []]);
    return gaps;
  };
  expect(gapsWith({})).toEqual([{ from: 0, to: 20 }]);
  expect(gapsWith({ past: 200 })).toEqual([]);
});
