import { expect, test } from 'vitest';
import { suggestLua } from './suggest';

const names = () => ({
  keys: [
    { name: 'hurt', type: 'bool' },
    { name: 'hit points', type: 'int' },
  ],
  events: ['Hit'],
  params: ['radius'],
});
const labels = (line, script = '') =>
  suggestLua(line, `${script}\n${line}`, names).suggestions.map(({ label }) => label);

test('a key argument offers the keys of the fitting type', () => {
  expect(labels('if Blackboard:GetBool("')).toEqual(['hurt']);
  expect(labels("board:SetFloat( 'hit p")).toEqual(['hit points']);
  expect(suggestLua("board:SetFloat( 'hit p", '', names).typed).toBe(5);
  expect(labels('print("a") Blackboard:IsSet("')).toEqual(['hurt', 'hit points']);
  expect(labels('Event.Send("')).toEqual(['Hit']);
});

test('members follow a chain of calls and of local variables', () => {
  expect(labels('return NodeStatus.')).toEqual(['Success', 'Failure', 'Running', 'Aborted']);
  expect(labels('Vec2.')).toEqual(['new']);
  expect(labels('Vec2.new(1, math.abs(2)).')).toEqual(['x', 'y']);
  const script =
    'local player = nil\nplayer = CurrentScene:FindEntity("(")\nlocal at = player:GetTransformComponent()';
  expect(labels('print(at.Position.', script)).toEqual(['x', 'y', 'z']);
  expect(labels('player:Get', script)).not.toContain('GetBool');
  expect(labels('Params.')).toEqual(['radius']);
});

test('a value of unknown type offers every method and no field', () => {
  expect(labels('a:', 'a = b\nb = a')).toEqual(expect.arrayContaining(['GetName', 'Length']));
  expect(labels('math.')).toEqual([]);
});

test("a bare word offers globals, keywords and the script's own names", () => {
  expect(labels('x = ', 'local RANGE = 3\nfunction OnStateUpdate(dt)')).toEqual(
    expect.arrayContaining(['Blackboard', 'then', 'RANGE', 'dt']),
  );
  expect(labels('function On')).toContain('OnStateExit');
});

test.each(['-- Blackboard:', 'print("Black', 'local Bl', 'x = 1e'])('%j offers nothing', (line) => {
  expect(labels(line)).toEqual([]);
});

test('nothing is offered on a later line of a long comment or string', () => {
  expect(labels('--[[ one\nBlackboard:')).toEqual([]);
  expect(labels('x = [[ one\nBlackboard:GetBool("')).toEqual([]);
  expect(labels('--[[ one ]] Blackboard:GetBool(\n  "')).toEqual(['hurt']);
});
