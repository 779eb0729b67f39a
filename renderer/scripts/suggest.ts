import { readScript, type NameUse } from '../../runtime/document/lua/names';
import { KEYWORDS, tokensOf, type Token } from '../../runtime/document/lua/tokens';
import { isAccepted, isNumberType, typeLabel, type Typed } from '../../runtime/expression/values';
import { LUA_API, type LuaApiEntry } from '../../runtime/lua/reference';

/** What the trees and node types that run a script call things. */
export interface ScriptNames {
  readonly keys: readonly (Typed & { readonly name: string })[];
  readonly events: readonly string[];
  readonly params: readonly string[];
}

export interface LuaSuggestion {
  readonly label: string;
  readonly detail?: string;
  readonly entry?: LuaApiEntry;
}

export interface LuaSuggestions {
  /** How many characters before the caret a suggestion replaces. */
  readonly typed: number;
  /** Whether the place itself calls for a list, before anything is typed. */
  readonly invited: boolean;
  readonly suggestions: readonly LuaSuggestion[];
}

const CHAIN = /[A-Za-z_]\w*(?:[.:]\w+)*/.source;
const MOST_HOPS = 8;
/** Nothing that completion needs lies further back on a line. */
const LOOK_BACK = 300;

/** The source with each comment blanked out, and each string as a 0. */
function codeOf(source: string, tokens: readonly Token[]): string {
  let code = '';
  let copied = 0;
  for (const { kind, start, end } of tokens) {
    if (kind !== 'string' && kind !== 'comment') continue;
    code += source.slice(copied, start) + (kind === 'string' ? ' 0' : ' ');
    copied = end;
  }
  return code + source.slice(copied);
}

/** The code without its finished argument lists: `a:B(c).d` becomes `a:B.d`. */
function skeleton(code: string): string {
  let text = code;
  for (let before = ''; before !== text;) [before, text] = [text, text.replace(/\([^()]*\)/g, '')];
  return text;
}

const isGlobal = (entry: LuaApiEntry) => !entry.owner && entry.kind !== 'hook';

/** The owner of the members of what a chain such as `player:GetSpriteComponent.Tint` gives. */
function typeOf(chain: string, script: string, hops = 0): string | undefined {
  const [head, ...members] = chain.split(/[.:]/);
  const global = LUA_API.find((entry) => isGlobal(entry) && entry.name === head);
  let type = global && (global.returns ?? global.name);
  if (!global && hops < MOST_HOPS) {
    for (const [, value] of script.matchAll(new RegExp(`\\b${head}\\s*=(?!=)\\s*(.*)`, 'g'))) {
      const assigned = new RegExp(`^${CHAIN}`).exec(skeleton(value!))?.[0];
      if (!assigned || assigned.split(/[.:]/)[0] === head) continue;
      type = typeOf(assigned, script, hops + 1);
      if (type) break;
    }
  }
  for (const name of members) {
    type = type && LUA_API.find((entry) => entry.owner === type && entry.name === name)?.returns;
  }
  return type;
}

function described(entry: LuaApiEntry): LuaSuggestion {
  const from = entry.owner ? entry.owner.length + 1 : 0;
  const detail = entry.signature.slice(from + entry.name.length).replace('->', '→');
  return { label: entry.name, detail: detail.trim(), entry };
}

function membersOf(chain: string, mark: string, script: string): LuaSuggestion[] {
  const type = typeOf(chain, script);
  const members = LUA_API.filter(({ owner }) => owner && (type === undefined || owner === type));
  const hasFunctions = chain === type && members.some(({ kind }) => kind === 'function');
  const kind = mark === ':' ? 'method' : hasFunctions ? 'function' : 'field';
  // An unknown value may have any of our methods, but its fields are more likely the script's own.
  if (type === undefined && kind !== 'method') return [];
  const fitting = members.filter((entry) => entry.kind === kind);
  return [...new Map(fitting.map((entry) => [entry.name, described(entry)])).values()];
}

function namesFor(use: NameUse | undefined, names: () => ScriptNames): LuaSuggestion[] {
  if (use?.of === 'event') return names().events.map((label) => ({ label, detail: 'event' }));
  if (use?.of !== 'key') return [];
  const { type } = use;
  return names()
    .keys.filter(
      (key) => !type || isAccepted(key.type, [type]) || [key.type, type].every(isNumberType),
    )
    .map((key) => ({ label: key.name, detail: typeLabel(key) }));
}

/** What can be written at the end of `before`, the text of `whole` up to the caret. */
export function suggestLua(
  before: string,
  whole: string,
  names: () => ScriptNames,
): LuaSuggestions {
  const { tokens, uses } = readScript(before);
  const last = tokens.at(-1);
  if (last?.isOpen && last.end === before.length) {
    const use = uses.find(({ string }) => string === last);
    const opening = /^\[=*\[|^./.exec(before.slice(last.start))![0];
    const typed = use ? last.end - last.start - opening.length : 0;
    return { typed, invited: !!use, suggestions: namesFor(use, names) };
  }

  const script = codeOf(whole, tokensOf(whole));
  const line = codeOf(before, tokens).slice(-LOOK_BACK).split('\n').at(-1)!;
  const code = skeleton(line);
  const word = /\w*$/.exec(line)![0];
  const lead = code.slice(0, code.length - word.length);
  const answer = (suggestions: readonly LuaSuggestion[], invited = false) => ({
    typed: word.length,
    invited,
    suggestions,
  });
  if (/^\d/.test(word) || /\blocal\s+(function\s+)?$/.test(lead)) return answer([]);
  if (/^\s*function\s+$/.test(lead)) {
    return answer(LUA_API.filter(({ kind }) => kind === 'hook').map(described), true);
  }
  const [, chain, mark] = new RegExp(`(${CHAIN})([.:])$`).exec(lead) ?? [];
  if (chain === 'Params')
    return answer(
      names().params.map((label) => ({ label })),
      true,
    );
  if (chain) return answer(membersOf(chain, mark!, script), true);

  const own = [
    ...script.matchAll(/\b(?:local|for|function)\s+(?:function\s+)?([\w, ]+)(?:\(([\w, ]*))?/g),
  ]
    .flatMap(([, declared, taken = '']) => `${declared},${taken}`.split(/[ ,]+/))
    .filter((name) => name && !LUA_API.some((entry) => !entry.owner && entry.name === name));
  const words = [...new Set([...own, ...KEYWORDS])].map((label) => ({ label }));
  return answer([...LUA_API.filter(isGlobal).map(described), ...words]);
}
