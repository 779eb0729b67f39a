import { KEY_TYPES, type KeyType } from '../../expression/values';
import { outlineScript, UNKNOWN } from './outline';
import type { Call, Definition, ScriptOutline, Term } from './outline';
import { tokensOf, type Token } from './tokens';

/** A call of the scripts' API that takes a name. */
export interface NameUse {
  readonly of: 'key' | 'event' | 'signal' | 'module';
  readonly role: 'reads' | 'writes' | 'clears' | 'sends' | 'hears' | 'requires';
  /** The string that spells the name. Missing when the script works the name out. */
  readonly string?: Token;
  /** The node's parameter that holds the name, as in `Params.target`. */
  readonly param?: string;
  /** For a key: the type that the call names. */
  readonly type?: KeyType;
  /** For a key: it is on another entity's blackboard. */
  readonly isElsewhere?: boolean;
}

export interface ScriptReading {
  readonly tokens: readonly Token[];
  /** A call that may take any of several strings is here once for each. */
  readonly uses: readonly NameUse[];
  readonly definitions: readonly Definition[];
}

type Meaning = Pick<NameUse, 'of' | 'role' | 'type'>;

const BLACKBOARD_METHODS = new Map<string, Meaning>([
  ['IsSet', { of: 'key', role: 'reads' }],
  ['Clear', { of: 'key', role: 'clears' }],
  // An option and a tree's path go through the methods for strings.
  ...KEY_TYPES.filter((type) => type !== 'enum' && type !== 'tree').flatMap(
    (type): [string, Meaning][] => {
      const title = type[0]!.toUpperCase() + type.slice(1);
      return [
        [`Get${title}`, { of: 'key', role: 'reads', type }],
        [`Set${title}`, { of: 'key', role: 'writes', type }],
      ];
    },
  ),
]);

const FUNCTIONS = new Map<string, Meaning>([
  ['require', { of: 'module', role: 'requires' }],
  ['Event.Send', { of: 'event', role: 'sends' }],
  ['Signal.Emit', { of: 'signal', role: 'sends' }],
  ['Signal.Connect', { of: 'signal', role: 'hears' }],
  ['Signal.Disconnect', { of: 'signal', role: 'hears' }],
]);

/** Following a value gives up after this many steps, so that reading takes linear time. */
const MOST_STEPS = 64;

/** Every tree that runs a script asks about it, at each check. */
const recent = new Map<string, ScriptReading>();
const MOST_RECENT_CHARACTERS = 1_000_000;
let recentCharacters = 0;

/** The keys, events, signals and modules that a script names. It need not be valid Lua. */
export function readScript(source: string): ScriptReading {
  let reading = recent.get(source);
  if (reading) return reading;
  const tokens = tokensOf(source);
  const outline = outlineScript(tokens);
  const values = new Values(outline);
  const uses = outline.calls.flatMap((call) => usesIn(call, values));
  reading = { tokens, uses, definitions: outline.definitions };
  recentCharacters += source.length;
  for (const old of recent.keys()) {
    if (recentCharacters <= MOST_RECENT_CHARACTERS) break;
    recent.delete(old);
    recentCharacters -= old.length;
  }
  recent.set(source, reading);
  return reading;
}

/** The finished strings of a script, in order. */
export function stringsIn(source: string): Token[] {
  return readScript(source).tokens.filter(({ kind, isOpen }) => kind === 'string' && !isOpen);
}

function usesIn({ callee, args }: Call, values: Values): NameUse[] {
  // `pcall(f, x)` calls `f(x)`.
  if (callee.kind === 'variable' && callee.name === 'pcall' && args[0]) {
    [callee, args] = [args[0], args.slice(1)];
  }
  for (const called of values.originsOf(callee)) {
    const method = called.kind === 'member' && BLACKBOARD_METHODS.get(called.name);
    const meaning = method || FUNCTIONS.get(values.globalName(called));
    const name = args[method ? 1 : 0];
    if (!meaning || !name) continue;
    const isElsewhere = method && !values.mayBeOwnBlackboard(args[0]!);
    return values.originsOf(name, false).map((origin) => ({
      ...meaning,
      ...(isElsewhere && { isElsewhere }),
      ...(origin.kind === 'text' && { string: origin.token }),
      ...(origin.kind === 'member' &&
        values.globalName(origin.owner) === 'Params' && { param: origin.name }),
    }));
  }
  return [];
}

/** Follows values back through a script's variables and functions, whatever order it runs in. */
class Values {
  constructor(private readonly outline: ScriptOutline) {
    for (const { callee, args } of outline.calls) {
      for (const called of this.originsOf(callee)) {
        if (called.kind !== 'function') continue;
        args.forEach((arg, i) => called.params[i]?.values.push(arg));
      }
    }
  }

  /**
   * What a term may stand for. Fields are known by their names alone, which tells one blackboard
   * from another well enough, but would pass off one table's text as another's.
   */
  originsOf(start: Term, throughFields = true): Term[] {
    const seen = new Set([start]);
    const origins: Term[] = [];
    for (const term of seen) {
      const sources = this.sourcesOf(term, throughFields);
      if (!sources) origins.push(term);
      else if (seen.size + sources.length > MOST_STEPS) origins.push(UNKNOWN);
      else for (const source of sources) seen.add(source);
    }
    return origins;
  }

  private sourcesOf(term: Term, throughFields: boolean): readonly Term[] | undefined {
    if (term.kind === 'choice') return term.options;
    if (term.kind === 'variable') return term.values.length > 0 ? term.values : undefined;
    if (term.kind === 'member') {
      const isOurs = BLACKBOARD_METHODS.has(term.name) || FUNCTIONS.has(dotted(term));
      return throughFields && !isOurs ? this.outline.fields.get(term.name) : undefined;
    }
    if (term.kind !== 'call') return undefined;
    const called = this.sourcesOf(
      term.callee.kind === 'call' ? UNKNOWN : term.callee,
      throughFields,
    );
    return called?.length === 1 && called[0]!.kind === 'function' ? called[0]!.results : undefined;
  }

  /** As in "require" or "Event.Send". Empty for anything else. */
  globalName(term: Term): string {
    const [owner, ...others] = this.originsOf(term.kind === 'member' ? term.owner : term, false);
    if (owner?.kind !== 'variable' || !owner.isGlobal || others.length > 0) return '';
    return term.kind === 'member' ? `${owner.name}.${term.name}` : owner.name;
  }

  /** False only for one that the script fetches from an entity other than `CurrentEntity`. */
  mayBeOwnBlackboard(blackboard: Term): boolean {
    const receivers = (term: Term, method: string) =>
      term.kind === 'call' && term.callee.kind === 'member' && term.callee.name === method
        ? this.originsOf(term.callee.owner)
        : undefined;
    const origins = this.originsOf(blackboard);
    const isOwn = (origin: Term) =>
      receivers(origin, 'GetBlackboard')?.some((component) =>
        receivers(component, 'GetBehaviourTreeComponent')?.some(
          (entity) => dotted(entity) === 'CurrentEntity',
        ),
      ) ?? true;
    return origins.length === 0 || origins.some(isOwn);
  }
}

/** A variable's name, or that of one of its members, as written. */
function dotted(term: Term): string {
  if (term.kind === 'variable') return term.name;
  return term.kind === 'member' && term.owner.kind === 'variable'
    ? `${term.owner.name}.${term.name}`
    : '';
}
