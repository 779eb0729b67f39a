import { expect, test } from 'vitest';
import { readScript, stringsIn } from './names';

/** Each use as "role of name", with "?" for a name that is worked out. */
const usesOf = (script) =>
  readScript(script).uses.map(({ role, of, string, param, isElsewhere }) =>
    [role, of, string?.text ?? (param ? `Params.${param}` : '?'), isElsewhere && 'elsewhere']
      .filter(Boolean)
      .join(' '),
  );

test('a name has its place, its role and the type that its call gives', () => {
  const script = 'x = 1\r\nBlackboard:SetVec2( --[[why]] "spot", v)';
  const [{ string, ...use }] = readScript(script).uses;
  expect(use).toEqual({ of: 'key', role: 'writes', type: 'vec2' });
  expect(script.slice(string.start, string.end)).toBe('"spot"');
});

test.each([
  'Blackboard:GetInt "k"',
  "Blackboard:GetInt'k'",
  'Blackboard:GetInt[[k]]',
  'Blackboard:GetInt[==[\nk]==]',
  'Blackboard\n  : -- the count\n  GetInt\n  (\n  ("k")\n)',
  'Blackboard.GetInt(Blackboard, "k")',
  'Blackboard["GetInt"](Blackboard, "k")',
  'pcall(Blackboard.GetInt, Blackboard, "k")',
  'local KEY <const> = "k" return Blackboard:GetInt(KEY)',
  'local function get(key) return Blackboard:GetInt(key) end get("k")',
  'local t = { 1 // 2, [3] = ~4, n = Blackboard:GetInt("k") >> 1; }',
  'for i = 1, Blackboard:GetInt("k") do goto on ::on:: end',
  'repeat local a = 0x1p-2 until Blackboard:GetInt("k") > 1e-3',
  'print("--", \'"\', "\\\\") x = Blackboard:GetInt("k")',
  '--[==[ ]] ]==] Blackboard:GetInt("k") --[ not long',
  'x = a[ [[b]] ] .. Blackboard:GetInt("k")',
])('%j reads the key', (script) => {
  expect(usesOf(script)).toEqual(['reads key k']);
});

test.each([
  '-- Blackboard:GetInt("k")',
  '--[[\nBlackboard:GetInt("k")',
  '--[=[ ]]\nBlackboard:GetInt("k") ]=]',
  'x = [[ Blackboard:GetInt("k") ]]',
  'x = "\\" Blackboard:GetInt(\'k\')"',
  'x = "one \\\n Blackboard:GetInt(\'k\')"',
  'x = "one \\z\n\n Blackboard:GetInt(\'k\')"',
  'list:Clear() tools.require("k") MyEvent.Send("k")',
  'local Event = {} Event.Send("k")',
])('%j names nothing', (script) => {
  expect(usesOf(script)).toEqual([]);
});

test('escapes are worked out as Lua does', () => {
  const script = String.raw`f("a\"b", 'c\\', "\x41\66\u{43}", "\195\169\xC3\xA9", "d\z   e\t", "\255")`;
  expect(stringsIn(script).map(({ text }) => text)).toEqual([
    'a"b',
    'c\\',
    'ABC',
    'éé',
    'de\t',
    '\\255',
  ]);
});

test('a name that is worked out is not taken for its first part', () => {
  expect(
    usesOf(`
      Blackboard:SetInt("slot" .. n, 1) Blackboard:Clear(("a"):upper())
      Blackboard:IsSet(near and "a" or "b") Blackboard:GetEntity(Params.target)`),
  ).toEqual([
    'writes key ?',
    'clears key ?',
    'reads key a',
    'reads key b',
    'reads key Params.target',
  ]);
});

test('events, signals and modules are named too, also through a variable', () => {
  expect(
    usesOf(`
      local send, steering = Event.Send, require "steering"
      send("Hit") Signal.Emit("Alarm", me) Signal.Connect("Bell", me, function() end)
      pcall(require, "extra")`),
  ).toEqual([
    'requires module steering',
    'sends event Hit',
    'sends signal Alarm',
    'hears signal Bell',
    'requires module extra',
  ]);
});

const BOARD = ':GetBehaviourTreeComponent():GetBlackboard()';

test.each([
  `CurrentScene:FindEntity("Boss")${BOARD}:Clear("k")`,
  `local board = other${BOARD} board:Clear("k")`,
  `local tree = other:GetBehaviourTreeComponent() local b = tree and tree:GetBlackboard() b:Clear("k")`,
  `local board = nil function Use() board:Clear("k") end function Find() board = other${BOARD} end`,
  `local function boardOf(e) return e${BOARD} end boardOf(other):Clear("k")`,
  `local function calm(board) board:Clear("k") end calm(other${BOARD})`,
  `state.board = other${BOARD} state.board:Clear("k")`,
  `local Blackboard = other${BOARD} Blackboard:Clear("k")`,
  `local b = Blackboard if x then local b = other${BOARD} b:Clear("k") end`,
  `function Sync() local b = other${BOARD} if x then f() elseif y then b:Clear("k") end end`,
  `function Sync() local b = other${BOARD} if x then f() else g() end b:Clear("k") end`,
  `local function boardOf(e) if x then f() else return e${BOARD} end end boardOf(o):Clear("k")`,
  `Signal.Connect(s, me, function(sender) sender${BOARD}:Clear("k") end)`,
])('%j uses the blackboard of another entity', (script) => {
  expect(usesOf(script)).toContain('clears key k elsewhere');
});

test.each([
  `CurrentEntity${BOARD}:Clear("k")`,
  `local me = CurrentEntity local board = me${BOARD} board:Clear("k")`,
  `local b = Blackboard if x then local b = other${BOARD} else b:Clear("k") end`,
  `do local Blackboard = other${BOARD} end Blackboard:Clear("k")`,
  `local function calm(board) board:Clear("k") end calm(other${BOARD}) calm(Blackboard)`,
  `function module.calm(board) board:Clear("k") end`,
])('%j may use its own blackboard', (script) => {
  expect(usesOf(script)).toEqual(['clears key k']);
});

test.each([
  'if Blackboard:GetBool(',
  'local x =',
  'print("unclosed',
  'player:',
  'player.',
  'function Half(a,',
  'end end )',
  'x = { a = ',
  'for i in',
])('the line after the half-typed %j is still read', (line) => {
  expect(usesOf(`${line}\nBlackboard:SetInt("k", 1)`)).toContain('writes key k');
});

test('every beginning of a script can be read, and names only what the whole does', () => {
  const script = `local b <const> = other${BOARD} --[[ "x" ]]
    function OnStateUpdate() if b:IsSet "far" then Blackboard:SetInt('n\\'', #{ [[y]] }) end end`;
  for (let end = 0; end <= script.length; end++) {
    const { uses } = readScript(script.slice(0, end));
    const names = uses.flatMap(({ string }) => (string && !string.isOpen ? string.text : []));
    expect(names).toEqual(['far', "n'"].slice(0, names.length));
  }
});

test.each(['(', '{', 'do ', 'function f() ', 'a.', 'f()', 'a = a ', '-', '"\\'])(
  'thousands of %j overflow nothing',
  (piece) => {
    expect(usesOf(`Blackboard:Clear("k") ${piece.repeat(20_000)}`)).toEqual(['clears key k']);
  },
);
