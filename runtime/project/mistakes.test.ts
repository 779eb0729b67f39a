import { describe, expect, test } from 'vitest';
import { planted, samplePaths } from './testing/planted';

const [SENTRY, YARD] = ['trees/sentry.bt.json', 'scenes/courtyard.scene.json'];
const [SOLDIER, FIGHT] = ['trees/depot/soldier.bt.json', 'trees/depot/fight.bt.json'];
const [SET, DEPOT] = ['keys/soldier.keys.json', 'scenes/depot.scene.json'];
const [BOSS, LAIR] = ['trees/boss.bt.json', 'scenes/lair.scene.json'];

/** A change to some parameters of one node. */
const setting = (id, params) => (at) => (at(id).params = { ...at(id).params, ...params });

const courage = (source) => ({
  'scripts/nerve.lua': `function OnStateUpdate()\n  ${source}\nend`,
  [SENTRY](at, tree) {
    tree.keys.push({ name: 'courage', type: 'float', value: 0 });
    const params = { script: 'scripts/nerve.lua' };
    at('brain').services.push({ id: 'nerve', type: 'LuaService', name: 'Nerve', params });
  },
});

const tiring = (expression) => ({
  [SENTRY](at, tree) {
    tree.keys.push({ name: 'fatigue', type: 'int', value: 0 });
    const params = { key: 'fatigue', expression };
    at('brain').services.push({ id: 'tire', type: 'UpdateKey', params });
  },
});

const shortReach = { [SENTRY]: setting('chase', { within: 2.6 }) };
const wrongTeam = { [SENTRY]: setting('call', { to: 'Guard' }) };
const wrongMapping = { [SENTRY]: setting('check-noise', { keys: { lead: 'lastSeen' } }) };
const cooldownOnTop = {
  [SENTRY]: (at) => (at('alarm').decorators.reverse()[0].params.seconds = 60),
};
const crawling = {
  [YARD]: (at) => (at('Well guard').behaviourTree.values = { chaseSpeed: 0.034 }),
};

describe('a warning names', () => {
  // prettier-ignore
  test.each([
    ['a move that stops out of reach', shortReach, /^out-of-reach: "Chase" stops 2.6 m .* only 2 m/, 'Stop within 1.5 m'],
    ['a team with a near twin', wrongTeam, /^near-name: .*reaches nobody.* "Guard", but there is "Guards"/, 'Change to “Guards”'],
    ['a team that nobody is in', { [SOLDIER]: setting('sight', { sees: 'Enemies' }) }, /^nobody-named: .*"Enemies"/],
    ['a key that the branch should clear', wrongMapping, /^never-cleared: Hearing leaves "noise" set .* clears "lastSeen" instead/],
    ['the same in the depot', { [SOLDIER]: setting('forget-noise', { key: 'spot' }) }, /^never-cleared: .* clears "spot" instead/],
    ['a cooldown above Force Success', cooldownOnTop, /^refusal-not-covered: .*"Engage" fails and "Fight" does not run/, 'Move Force Success above it'],
    ['a key that no sense writes', { [SENTRY]: setting('look', { position: 'noise' }) }, /^never-written: .*"lastSeen" .* No sense writes it: Sight writes "noise"/, 'Let Sight write “lastSeen”'],
    ['the same beside a dynamic subtree', { [SOLDIER]: setting('sight', { position: 'noise' }) }, /^never-written: .*"lastKnown"/],
    ['an override far from the declared value', crawling, /^odd-value: .*0.034, which is 1\/100 of the 3.4/, 'Remove the value'],
    ['a preset outside its range', { [SET]: (at) => (at('Sniper').values.range = 220) }, /^odd-value: The preset "Sniper" .* above its max of 30/, 'Remove the value'],
    ['a call whose value has lost its point', { [SENTRY]: setting('check-lead', { values: { speed: 24 } }) }, /^odd-value: This call .* 10 times the 2.4/, 'Remove the value'],
    ['a script’s key with a near twin', courage('Blackboard:SetFloat("Courage", 0.9)'), /^near-name: .*no key "Courage", but there is "courage"/, 'Change to “courage”'],
    ['a fraction that is added to an int', tiring('fatigue + 0.5'), /^fraction-dropped: .*"fatigue" is an int.* 0.5/, 'Make “fatigue” a float'],
    ['the same through dt() and clamp', tiring('clamp(fatigue + 2 * dt(), 0, 9)'), /^fraction-dropped: .* dt\(\)/, 'Make “fatigue” a float'],
    ['an event that is sent by a near name', { [SENTRY]: setting('call', { event: 'Alram' }) }, /^near-name: Nothing listens for the event "Alram", but there is "Alarm"/, 'Change to “Alarm”'],
    ['one that a transition waits for', { [BOSS]: (at) => (at('phases').params.transitions[0].on = 'died') }, /^near-name: Nothing sends the event "died"/, 'Change to “Died”'],
    ['one that the arena sends', { [SET]: (at) => (at('Hit').name = 'hit') }, /^near-name: .*"hit", but there is "Hit"/, 'Change to “Hit”'],
    ['one that nothing sends', { [BOSS]: (at) => (at('phases').params.transitions[1].on = 'Hurt') }, /^never-sent: .*"Hurt"/],
    ['a token that calls nobody back', { [FIGHT]: setting('attack-token', { aborts: 'none' }) }, /^token-blocks-take-over: .*"Wait for a turn".* back to "Attack"/, 'Let it abort lower priorities'],
    ['a reload of minutes', { [FIGHT]: setting('call-reload', { seconds: 250 }) }, /^odd-value: The time of "Change magazine" is 250 s/],
    ['the same from a key with no range', { [SET]: (at) => Object.assign(at('reloadTime'), { value: 250, min: undefined, max: undefined }) }, /^odd-value: .* 250 s \(from "reloadTime"\)/],
    ['a wait of minutes that nothing can end', { [FIGHT]: setting('keep-down', { seconds: 300 }) }, /^odd-value: The time of "Keep down" is 300 s/],
    ['a sense that seldom looks', { [SENTRY]: setting('look', { interval: 20 }) }, /^odd-value: The interval of Sight is 20 s/],
    ['a speed that has lost its point', { [SENTRY]: setting('chase', { speed: 0.034 }) }, /^odd-value: The speed of "Chase" is 0.034 m\/s, and less than/],
    ['senses that reach nowhere', { [YARD]: (at) => (at('Gate guard').senses.range = 0.12) }, /^odd-value: "Gate guard" sees only 0.12 m/],
    ['a broadcast that tells nothing', { [SENTRY]: setting('call', { keys: [] }) }, /^no-effect: .*list of keys is empty.*"Alarm"/],
    ['the search before the fight', { [SENTRY]: (at) => at('brain').children.unshift(...at('brain').children.splice(1, 1)) }, /^never-reached: "Engage" is kept out: .*"lastSeen" too.* "Search"/],
    ['a token that nobody may hold', { [FIGHT]: setting('flank-token', { count: 0 }) }, /^never-reached: .*count of 0/],
    ['a token’s tag', { [FIGHT]: setting('flank-token', { tag: 'Attack' }) }, /^near-name: .*token tag "Attack"/, 'Change to “attack”'],
    ['a squad', { [DEPOT]: (at) => (at('Sniper').behaviourTree.squad = 'Depto') }, /^near-name: .*squad "Depto"/, 'Change to “Depot”'],
    ['one entity’s team', { [DEPOT]: (at) => (at('Rifleman A').team = 'Soldier') }, /^near-name: .*team "Soldier"/, 'Change to “Soldiers”'],
    ['a preset', { [SOLDIER]: (at, tree) => (tree.presets = [{ name: 'hard', values: {} }]) }, /^near-name: .*preset "hard"/, 'Change to “Hard”'],
    ['a signal', courage('Signal.Connect("Spotted", print) Signal.Emit("Spoted")'), /^near-name: .*Nothing emits the signal "Spotted"/, 'Change to “Spoted”'],
    ['a state that cannot end as its transition needs', { [BOSS]: (at) => (at('phases').params.transitions[2] = { from: 'calm', to: 'retreat', after: 'success' }, at('phases').params.transitions.push({ from: 'asleep', to: 'retreat', on: 'Victory' })) }, /^never-left: State .* only after success/],
  ])('%s', (_name, changes, warning, fix) => {
    const project = planted(changes);
    expect(project.warnings()).toEqual([expect.stringMatching(warning)]);
    if (!fix) return;
    expect(project.mendProblem()).toBe(fix);
    expect(project.warnings()).toEqual([]);
  });

  test('a script’s line', () => {
    const [problem] = planted(courage('Blackboard:SetFloat("corage", 1)')).problems();
    expect(problem).toMatchObject({ file: 'scripts/nerve.lua', line: 2 });
  });

  // prettier-ignore
  test.each([
    ['halving an int', tiring('fatigue * 0.5')],
    ['rounding into an int', tiring('chaseSpeed + 0.5')],
    ['a key of the script’s own', courage('Blackboard:SetFloat("courages", Blackboard:GetFloat("courages"))')],
    ['a wounded start', { [LAIR]: (at) => (at('Knight').behaviourTree.values.health = 1) }],
    ['a value that the range allows', { [SET]: (at) => (at('Sniper').values.fillRate = 0.01) }],
    ['a long pause in the last resort', { [SENTRY]: setting('pause', { max: 300 }) }],
    ['a broadcast whose event sets a key', { [SENTRY]: (at) => (at('call').params.keys = [], at('Alarm').set = { chaseSpeed: '5' }) }],
    ['a state that a Random Selector cannot fail', { 'trees/hare.bt.json': (at, tree) => (tree.root = { id: 'm', type: 'StateMachine', params: { transitions: [{ from: 'r', to: 'r', after: 'success' }] }, children: [{ id: 'r', type: 'RandomSelector', children: [{ id: 'a', type: 'Wander' }, { id: 'b', type: 'Wait' }] }] }), 'scenarios/hare-bolts.scenario.json': (at, file) => (file.expectations = [{ type: 'running', entity: file.expectations[0].entity, node: 'b', to: 1 }]) }],
    ['numbered squads', { [DEPOT]: (at) => (at('Sniper').behaviourTree.squad = 'Depot 2') }],
  ])('nothing for %s', (_name, changes) => expect(planted(changes).warnings()).toEqual([]));
});

describe('a finding names', () => {
  const retriggering = {
    [SENTRY](at) {
      Object.assign(at('sees-target'), {
        type: 'Condition',
        params: {
          expression: 'isSet(target) and isSet(lastSeen)',
          aborts: 'both',
          retrigger: true,
        },
      });
    },
  };
  // prettier-ignore
  test.each([
    ['an observer that aborts only itself', { [SENTRY]: setting('sees-target', { aborts: 'self' }) }, YARD, 10, /^blocked: Engage could have run for 2.\d s.* Search.* does not abort lower priorities/, 'Abort lower priorities'],
    ['the same on an option', { [SOLDIER]: setting('in-combat', { aborts: 'self' }) }, DEPOT, 60, /^blocked: .* could have run .*“alarm == Alarm.Combat” held/, 'Abort lower priorities'],
    ['the same on a number', { [FIGHT]: setting('empty', { aborts: 'none' }) }, DEPOT, 90, /^blocked: Reload could have run/, 'Abort lower priorities'],
    ['the same on what a sense has told', { [SENTRY]: setting('has-lead', { aborts: 'none' }) }, YARD, 60, /^blocked: Search could have run/, 'Abort lower priorities'],
    ['one that does not abort itself', { [SENTRY]: setting('sees-target', { aborts: 'lowerPriority' }) }, YARD, 15, /^stuck: .* “target is set” let Engage in/, 'Abort itself too'],
    ['a closing write to the wrong key', { [FIGHT]: setting('refill', { key: 'grenades' }) }, DEPOT, 60, /^repeating: Reload .* ammo is 0 .* write to grenades changes nothing/],
    ['a task out of reach, with both numbers', shortReach, YARD, 10, /^stuck: Attack .* 2.\d+ m away.* Chase before it stops within 2.6 m, and Attack reaches only 2 m/, 'Stop within 1.5 m'],
    ['a broadcast that reaches nobody', { [SENTRY]: setting('call', { radius: 0.2 }) }, YARD, 60, /^unheard: .*Alarm .* reached nobody.* radius 0.2 m/],
    ['one call of a subtree that ends at once', wrongMapping, YARD, 60, /^restless: Investigate ends at once.* noise is set \(written by Hearing\).* Give up clears lastSeen instead, which Check the noise maps lead to/, 'Map lead to noise'],
    ['a branch that clears another key', { [SENTRY]: (at) => (at('investigate').children[1] = { id: 'x', type: 'ClearKey', params: { key: 'lastSeen' } }) }, YARD, 60, /^restless: .* clears lastSeen instead/, 'Clear noise instead'],
    ['a failure that a cooldown caused', cooldownOnTop, YARD, 60, /^blocked: Engage .* “Cooldown 60 s” on Raise the alarm refused, so Fight did not run/],
    ['the value in use, and its source', crawling, YARD, 10, /^value: Chase runs with speed 0.034 m\/s \(from chaseSpeed\).* the scene gave/],
    ['Retrigger', retriggering, YARD, 10, /^flapping: Engage .* Retrigger .* lastSeen changes/, 'Turn Retrigger off'],
    ['a name that a script works out', courage('Blackboard:SetFloat("Cour" .. "age", 1)'), YARD, 1, /^name: Nerve .*“Courage”.* courage/],
    ['a failure that a wrapper hides', { 'trees/knight.bt.json': setting('strike', { range: 0.26 }) }, LAIR, 30, /^stuck: .* reaches only 0.26 m. Force Success hides the failure/],
    ['a task that always fails under a cooldown', { [FIGHT]: setting('pick-flank', { where: 'false' }) }, DEPOT, 90, /^stuck: .* no item of the \d+ .* Each failure starts “Cooldown 6 s”/],
    ['a move that a time limit cuts short', { 'trees/search.bt.json': setting('patience', { seconds: 0.14 }) }, YARD, 60, /^unfinished: Go to the lead, in .* cut short after 0.14 s by Time Limit/],
    ['a move that never arrives', { [SENTRY]: setting('patrol', { speed: 0.018 }) }, YARD, 40, /^unfinished: Patrol .* never arrived.* speed 0.018 m\/s/],
    ['a token that is never freed', { [FIGHT]: (at) => at('flank').children.push({ id: 'hold', type: 'Idle' }) , [SET]: (at) => (at('attackers').value = 0) }, DEPOT, 90, /^token: .* has held “Token flank/],
    ['a state that is never left', { [BOSS]: (at) => (at('phases').params.transitions[2].when = 'health < -300'), 'trees/knight.bt.json': setting('strike', { damage: 0 }) }, LAIR, 45, /^state: .* “health < -300” holds, but health is \d+/],
    ['a script’s error', courage('error("Oops")'), YARD, 1, /^error: Nerve .* scripts\/nerve.lua:2: Oops/],
  ])('%s', (_name, changes, scene, seconds, finding, fix) => {
    const project = planted(changes);
    const found = project.findings(scene, seconds);
    expect(found.map(({ text }) => text)).toEqual([expect.stringMatching(finding)]);
    if (!fix) return;
    expect(project.mendFinding(found[0])).toBe(fix);
    expect(project.findings(scene, seconds)).toEqual([]);
  });
});

test('a long phase is no finding while the key that ends it is moving', () => {
  const slow = planted({ 'trees/knight.bt.json': setting('strike', { damage: 1 }) });
  expect(slow.findings(LAIR, 45)).toEqual([]);
});

test('the sample has no warning, and no finding in its scenarios or on other seeds', () => {
  const sample = planted();
  expect(sample.warnings()).toEqual([]);
  for (const path of samplePaths('scenario').filter((it) => !/crowd|hare/.test(it)))
    expect(sample.findings(path, 12), path).toEqual([]);
  for (const path of [YARD, DEPOT, LAIR])
    expect(sample.findings(path, 45, { seed: 2 }), path).toEqual([]);
});
