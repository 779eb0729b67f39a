import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { describe, expect, test } from 'vitest';
import { keys, n, under } from '../../runtime/testing/trees';
import { COMMAND, espalier, folderWith, jsonLines, treeFile } from './testing/command';

const seen = n('seen:Blackboard', { key: 'target', test: 'isSet', aborts: 'both' });
const chase = n('fight:Sequence', {}, n('shout:Log', { message: 'Halt!' }), n('chase:Idle'));
const agent = (name) => ({
  name,
  position: [0, 0],
  behaviourTree: { tree: 'trees/guard.bt.json' },
});
const lua = (script) => treeFile({ root: n('task:LuaTask', { script }) });

const project = folderWith({
  'espalier.json': { format: 'espalier-project', version: 1 },
  'trees/guard.bt.json': treeFile({
    keys: keys({ target: 'entity', n: 'int' }),
    events: [{ name: 'Hit', set: { n: 'n * 2' } }],
    root: n('brain:Selector', {}, under(seen, chase), n('patrol:Idle')),
  }),
  'two.scene.json': { format: 'espalier-scene', version: 1, entities: ['A', 'B'].map(agent) },
  'tuned.bt.json': treeFile({
    keys: keys({ aim: ['double', 1] }),
    presets: [
      { name: 'Sniper', values: { aim: 4 } },
      { name: 'Hard', values: { aim: { times: 0.5 } } },
    ],
    root: n('Idle'),
  }),
  'dice.bt.json': treeFile({ root: n('RandomWait', { min: 0, max: 0.5 }) }),
  'caller.bt.json': treeFile({ root: n('Subtree', { tree: 'broken.bt.json' }) }),
  'broken.bt.json': '{\n  oops',
  'team.bt.json': treeFile({ root: n('Sequence', {}, n('aim:Aim'), n('Say', { line: 'Bang' })) }),
  'team.nodes.json': {
    format: 'espalier-nodes',
    version: 1,
    nodes: [
      { type: 'Aim', kind: 'task', standIn: { seconds: 1 } },
      { type: 'Say', kind: 'task', script: 'say.lua', params: [{ name: 'line', type: 'text' }] },
    ],
  },
  'say.lua': 'function OnStateUpdate() print(Params.line) return NodeStatus.Success end',
  'faulty.bt.json': lua('faulty.lua'),
  'faulty.lua': 'function OnStateUpdate()\n  error("no luck")\nend',
  'stuck.bt.json': lua('stuck.lua'),
  'stuck.lua': 'function OnStateUpdate() ("a"):rep(200):find(("a-"):rep(20) .. "b") end',
});

const run = (call) => espalier(project, `run ${call}`);
const trace = async (call) => jsonLines((await run(`${call} --trace`)).out);

describe.concurrent('espalier run', () => {
  test('traces tasks, writes and logs, and the shutdown comes with the step after the last', async () => {
    const at = (step, event, node) => ({
      step,
      agent: 0,
      event,
      tree: 'trees/guard.bt.json',
      node,
    });
    expect(await trace('trees/guard.bt.json --steps 4 --set 3:target=Player')).toEqual([
      at(0, 'enter', 'patrol'),
      { step: 3, agent: 0, event: 'write', key: 'target', value: 1 },
      { ...at(3, 'exit', 'patrol'), status: 'aborted' },
      at(3, 'enter', 'shout'),
      { step: 3, agent: 0, event: 'log', message: 'Halt!' },
      { ...at(3, 'exit', 'shout'), status: 'success' },
      at(3, 'enter', 'chase'),
      { ...at(4, 'exit', 'chase'), status: 'aborted' },
    ]);
  });

  test('applies presets in the order given, and warns of one that no agent has', async () => {
    const { out, err } = await run('tuned.bt.json --preset Sniper --preset Hard --preset Hrad');
    expect(out).toContain('aim = 2');
    expect(err).toBe('warning: --preset Hrad: No agent has this preset. Did you mean "Hard"?\n');
  });

  test('applies the inputs of a step in the order given', async () => {
    const inputs = '--set 1:n= --set 0:n=2 --send 0:Hit --set 0:n=5 --send 0:Hit';
    const lines = await trace(`trees/guard.bt.json --steps 2 ${inputs}`);
    expect(lines.flatMap((it) => (it.key ? [it.value] : []))).toEqual([2, 4, 5, 10, null]);
  });

  test('traces every node, and why it aborts, when asked', async () => {
    const lines = await trace('trees/guard.bt.json --steps 2 --set 1:target=1 --all-nodes');
    expect(lines[0]).toMatchObject({ event: 'enter', node: 'brain' });
    expect(lines.find(({ event }) => event === 'abort')).toMatchObject({
      node: 'patrol',
      reason: 'lowerPriority',
      by: 'seen',
      keys: ['target'],
    });
  });

  test('plays a scene, and tells where each agent stands', async () => {
    expect(await run('two.scene.json --steps 30 --set 2@B:target=A')).toEqual({
      code: 0,
      err: '',
      out: 'step 2, agent 1: Halt!\nAfter 30 steps (0.5 s):\nA (agent 0) runs patrol\nB (agent 1) runs chase\n  target = A\n',
    });
  });

  test('gives the same run for the same seed, and another for another', async () => {
    const runs = await Promise.all([7, 7, 8].map((seed) => trace(`dice.bt.json --seed ${seed}`)));
    expect(runs[1]).toEqual(runs[0]);
    expect(runs[2]).not.toEqual(runs[0]);
  });

  test("plays the team's own nodes, by stand-in and by script", async () => {
    const lines = await trace('team.bt.json --steps 3 --dt 1/2');
    expect(lines.filter(({ event }) => event === 'log')).toMatchObject([
      { step: 2, message: 'Bang' },
    ]);
  });

  test("runs on after a script's error, and names its line once", async () => {
    const { code, out, err } = await run('faulty.bt.json --steps 2 --trace');
    const fault = { node: 'task', file: 'faulty.lua', line: 2 };
    expect(jsonLines(out).filter(({ event }) => event === 'error')).toMatchObject([fault, fault]);
    expect(err).toMatch(/^faulty.lua:2: error in node "task": .*no luck.*\n$/);
    expect(code).toBe(0);
  });

  test('ends a stuck script by name, and keeps the trace up to it', async () => {
    const { code, out, err } = await run('stuck.bt.json --trace --script-timeout 1');
    expect(err).toContain('The script stuck.lua was stuck');
    expect(jsonLines(out)).toMatchObject([{ event: 'enter', node: 'task' }]);
    expect(code).toBe(1);
  });

  test('refuses a tree with errors, and says where the cause lies', async () => {
    const { code, out, err } = await run('caller.bt.json --trace');
    expect(err).toMatch(/^broken.bt.json:2:3: error.*\ncaller.bt.json:7:7: error/);
    expect({ code, out }).toEqual({ code: 1, out: '' });
  });

  test('warns of an input that can have no effect', async () => {
    const { err } = await run('trees/guard.bt.json --steps 2 --set 0:taget=1 --send 2:Hit');
    expect(err).toMatch(/has no key "taget".*\n.*--send 2:Hit was never applied/);
  });

  test('stops quietly when its reader goes', async () => {
    const args = [COMMAND, 'run', 'dice.bt.json', '--steps=2000000000', '--trace'];
    const child = spawn(process.execPath, args, { cwd: project });
    child.stdout.once('data', () => child.stdout.destroy());
    expect(await once(child, 'exit')).toEqual([0, null]);
  });
});

test.concurrent.each([
  ['run', "missing required argument 'file'"],
  ['run gone.bt.json', 'no file or folder named "gone.bt.json"'],
  ['run say.lua', 'is no tree or scene'],
  ['run dice.bt.json --steps 1.5', 'It must be a whole number.'],
  ['run dice.bt.json --dt fast', 'It must be a number.'],
  ['run dice.bt.json --set n=1', 'Write it as STEP:key=JSON'],
  ['run dice.bt.json --set 0:n=[1', 'is not JSON'],
  ['run trees/guard.bt.json --set 0:n=true', 'The key "n" (int) cannot hold true.'],
  ['run two.scene.json --send 0@C:Hit', 'There is no entity "C"'],
  ['check --jsno', 'Did you mean --json?'],
  ['check a b', 'too many arguments'],
  ['chek .', 'Did you mean "check"?'],
])('"espalier %s" is a wrong call', async (call, words) => {
  const { code, out, err } = await espalier(project, call);
  expect({ code, out, err }).toEqual({ code: 2, out: '', err: expect.stringContaining(words) });
});

test('--set with null unsets a key of any type, as the trace writes it', async () => {
  const keys = [
    { name: 'foe', type: 'entity' },
    { name: 'ammo', type: 'int', value: 3 },
  ];
  const folder = folderWith({ 'a.bt.json': treeFile({ keys }) });
  const sets = '--set 0:foe=0 --set 1:foe=null --set 1:ammo=null';
  const { out } = await espalier(folder, `run a.bt.json --steps 2 --trace ${sets}`);
  expect(jsonLines(out).flatMap(({ unset, key }) => (unset ? key : []))).toEqual(['foe', 'ammo']);
});

test('--findings adds a line for each finding, and says what the run covered', async () => {
  const lost = folderWith({
    'lost.bt.json': treeFile({
      keys: keys({ goal: 'vec2' }),
      root: n('go:MoveTo', { target: 'goal' }),
    }),
  });
  const plain = await espalier(lost, 'run lost.bt.json');
  const { out, err, code } = await espalier(lost, 'run lost.bt.json --findings');
  expect(out.slice(plain.out.length).trim().split('\n')).toEqual([
    expect.stringMatching(/^finding: Stuck failing: .* with goal unset\..*node "go"\)$/),
    expect.stringMatching(/^finding: In the files: lost.bt.json:\d+:\d+: .*\[never-written\]$/),
    expect.stringMatching(/^1 finding in the run, and 1 warning in its files.* over 10 s/),
    expect.stringMatching(/^This run is too short to judge.* --steps 3600\.$/),
  ]);
  expect([err, code]).toEqual(['', 0]);
  const long = await espalier(lost, 'run lost.bt.json --findings --dt 1 --steps 60');
  expect(long.out).toMatch(/ over 60 s [^\n]*\n$/);
});
