import { expect, test } from 'vitest';
import { mentionsAmong, usesInScript } from './script-mentions';

const mentionsInScript = (text) => mentionsAmong(usesInScript('a.lua', () => text).get('a.lua'));

test('a script reads and writes the keys that it names', () => {
  const script = `
    Blackboard:SetBool("hurt", Blackboard:GetFloat('health') < 30 and board:IsSet "target")
    print("--") Blackboard:Clear("target") Event.Send("Hit") Event.Send("Hit")`;
  expect(mentionsInScript(script)).toEqual([
    { of: 'key', name: 'health', access: 'read', type: 'float' },
    { of: 'key', name: 'target', access: 'read' },
    { of: 'key', name: 'hurt', access: 'write', type: 'bool' },
    { of: 'key', name: 'target', access: 'write' },
    { of: 'event', name: 'Hit', access: 'read' },
  ]);
});

test('comments, strings and names that are worked out mention nothing', () => {
  const script = `
    -- Blackboard:GetInt("a")
    --[==[ ]]
    Blackboard:GetInt("b") ]==]
    print('Blackboard:GetInt("c")', Blackboard:GetInt("slot" .. n), Blackboard:GetInt(name))`;
  expect(mentionsInScript(script)).toEqual([]);
});

test("a key on another entity's blackboard is not this tree's", () => {
  const script = `
    local theirs = CurrentScene:FindEntity("Boss"):GetBehaviourTreeComponent():GetBlackboard()
    theirs:SetBool("alarm", Blackboard:IsSet("target"))`;
  expect(mentionsInScript(script)).toEqual([{ of: 'key', name: 'target', access: 'read' }]);
});

test('the modules that a script requires are followed, each once', () => {
  const scripts = {
    'ai/a.lua': 'require "b" require "missing"',
    'ai/b.lua': 'require "ai.a" Blackboard:Clear("target")',
  };
  const found = usesInScript('ai/a.lua', (path) => scripts[path]);
  expect([...found].map(([path, uses]) => [path, mentionsAmong(uses).length])).toEqual([
    ['ai/a.lua', 0],
    ['ai/b.lua', 1],
  ]);
});
