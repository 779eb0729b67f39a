import type { Token } from './tokens';

/** As much of an expression as can tell which text or which object it stands for. */
export type Term =
  | { readonly kind: 'text'; readonly token: Token }
  | Variable
  | { readonly kind: 'member'; readonly owner: Term; readonly name: string }
  | Call
  | LuaFunction
  /** `a or b` may be either. `nil` is the choice of none. */
  | { readonly kind: 'choice'; readonly options: readonly Term[] }
  | { readonly kind: 'unknown' };

export interface Variable {
  readonly kind: 'variable';
  readonly name: string;
  readonly isGlobal: boolean;
  /** Everything that the script assigns to it, wherever it does so. */
  readonly values: Term[];
}

export interface Call {
  readonly kind: 'call';
  readonly callee: Term;
  /** In `a:b(c)` they are `a` and `c`. */
  readonly args: readonly Term[];
}

export interface LuaFunction {
  readonly kind: 'function';
  readonly params: readonly Variable[];
  readonly results: Term[];
}

/** A `function name()` statement that lies in no block. */
export interface Definition {
  readonly name: string;
  readonly isLocal: boolean;
}

export interface ScriptOutline {
  readonly calls: readonly Call[];
  /** What is stored under each field's name, in whichever table. */
  readonly fields: ReadonlyMap<string, readonly Term[]>;
  readonly definitions: readonly Definition[];
}

export const UNKNOWN: Term = { kind: 'unknown' };
const NOTHING: Term = { kind: 'choice', options: [] };

/** Lua itself refuses a script that nests more deeply. */
const MOST_LEVELS = 200;
const UNARY = new Set(['not', '-', '#', '~']);
const BINARY = new Set('+ - * / // % ^ .. == ~= < <= > >= & | ~ << >>'.split(' '));

/** Finds the calls and assignments of a script. What is missing or out of place is passed over. */
export function outlineScript(tokens: readonly Token[]): ScriptOutline {
  const reader = new Outliner(tokens.filter(({ kind }) => kind !== 'comment'));
  reader.script();
  return reader;
}

class Outliner {
  readonly calls: Call[] = [];
  readonly fields = new Map<string, Term[]>();
  readonly definitions: Definition[] = [];
  private readonly globals = new Map<string, Variable>();
  private readonly scopes: Map<string, Variable>[] = [new Map()];
  private results: Term[] = [];
  private at = 0;
  private levels = 0;

  constructor(private readonly tokens: readonly Token[]) {}

  script(): void {
    while (this.at < this.tokens.length) this.statement();
  }

  /** The keyword or symbol that comes next. */
  private peek(ahead = 0): string {
    const token = this.tokens[this.at + ahead];
    return token?.kind === 'keyword' || token?.kind === 'symbol' ? token.text : '';
  }

  private skip(text: string): boolean {
    if (this.peek() !== text) return false;
    this.at++;
    return true;
  }

  private take(kind: Token['kind']): Token | undefined {
    return this.tokens[this.at]?.kind === kind ? this.tokens[this.at++] : undefined;
  }

  private names(): string[] {
    const names: string[] = [];
    do {
      // After an unfinished list, the `a:b()` on the next line is no part of it.
      const name = [':', '.'].includes(this.peek(1)) ? undefined : this.take('name');
      if (name) names.push(name.text);
      // An attribute, as in `local x <const>`.
      if (this.peek() === '<' && this.peek(2) === '>') this.at += 3;
    } while (this.skip(','));
    return names;
  }

  private declare(name: string, values: Term[]): Variable {
    const variable: Variable = { kind: 'variable', name, isGlobal: false, values };
    this.scopes.at(-1)!.set(name, variable);
    return variable;
  }

  private variable(name: string): Variable {
    const known = this.scopes.findLast((it) => it.has(name))?.get(name) ?? this.globals.get(name);
    if (known) return known;
    const variable: Variable = { kind: 'variable', name, isGlobal: true, values: [] };
    this.globals.set(name, variable);
    return variable;
  }

  private assign(target: Term, value: Term): void {
    if (target.kind === 'variable') target.values.push(value);
    else if (target.kind === 'member') {
      if (!this.fields.has(target.name)) this.fields.set(target.name, []);
      this.fields.get(target.name)!.push(value);
    }
  }

  /** Reads statements in a scope of their own, and the keyword that ends them, which it answers. */
  private block(begin?: () => void): string | undefined {
    if (this.levels >= MOST_LEVELS) return undefined;
    this.levels++;
    this.scopes.push(new Map());
    begin?.();
    const ends = ['end', 'else', 'elseif', 'until'];
    while (this.at < this.tokens.length && !ends.includes(this.peek())) this.statement();
    const end = ends.find((word) => this.skip(word));
    if (end === 'until') this.expression();
    this.scopes.pop();
    this.levels--;
    return end;
  }

  /** Always moves on. The conditions of `if` and `while` are read as statements by themselves. */
  private statement(): void {
    const start = this.at;
    if (this.skip('do') || this.skip('repeat')) this.block();
    else if (this.skip('then')) {
      if (this.block() === 'else') this.block();
    } else if (this.skip('for')) this.loop();
    else if (this.skip('return')) this.results.push(this.expressions()[0]!);
    else if (this.skip('function')) this.definition(false);
    else if (this.skip('local')) {
      if (this.skip('function')) return this.definition(true);
      const names = this.names();
      const values = this.skip('=') ? this.expressions() : undefined;
      names.forEach((name, i) => this.declare(name, values ? [values[i] ?? UNKNOWN] : []));
    } else {
      const targets = this.expressions();
      const values = this.skip('=') ? this.expressions() : undefined;
      if (values) targets.forEach((target, i) => this.assign(target, values[i] ?? UNKNOWN));
    }
    if (this.at === start) this.at++;
  }

  private loop(): void {
    const names = this.names();
    if (this.skip('=') || this.skip('in')) this.expressions();
    if (this.skip('do')) this.block(() => names.forEach((name) => this.declare(name, [UNKNOWN])));
  }

  private definition(isLocal: boolean): void {
    const name = this.take('name')?.text ?? '';
    let target: Term = isLocal ? this.declare(name, []) : this.variable(name);
    let isMethod = false;
    while (this.skip('.') || (!isMethod && (isMethod = this.skip(':')))) {
      target = { kind: 'member', owner: target, name: this.take('name')?.text ?? '' };
    }
    if (this.levels === 0 && target.kind === 'variable') this.definitions.push({ name, isLocal });
    this.assign(target, this.body(isMethod ? ['self'] : []));
  }

  private body(implied: readonly string[]): LuaFunction {
    const names = [...implied, ...(this.skip('(') ? this.names() : [])];
    this.skip('...');
    this.skip(')');
    const params: Variable[] = [];
    const outer = this.results;
    const results = (this.results = []);
    this.block(() => names.forEach((name) => params.push(this.declare(name, []))));
    this.results = outer;
    return { kind: 'function', params, results };
  }

  private expressions(): Term[] {
    const terms = [this.expression()];
    while (this.skip(',')) terms.push(this.expression());
    return terms;
  }

  private expression(): Term {
    if (this.levels >= MOST_LEVELS) return UNKNOWN;
    this.levels++;
    const options: Term[] = [];
    do {
      let term = this.arithmetic();
      // `a and b` is of use only when it is b.
      while (this.skip('and')) term = this.arithmetic();
      options.push(term);
    } while (this.skip('or'));
    this.levels--;
    return options.length === 1 ? options[0]! : { kind: 'choice', options };
  }

  /** An operand by itself, or else a value that is worked out. */
  private arithmetic(): Term {
    for (let isPlain = true; ; this.at++, isPlain = false) {
      if (UNARY.has(this.peek())) continue;
      const term = this.operand();
      if (!BINARY.has(this.peek())) return isPlain ? term : UNKNOWN;
    }
  }

  private operand(): Term {
    if (this.skip('nil') || this.skip('false')) return NOTHING;
    if (this.skip('true') || this.skip('...') || this.take('number')) return UNKNOWN;
    // With a name it starts a statement, which follows an unfinished line.
    if (this.peek(1) === '(' && this.skip('function')) return this.body([]);
    if (this.skip('(')) return this.suffixed(this.closedBy(')'));
    const name = this.take('name');
    return name ? this.suffixed(this.variable(name.text)) : (this.literal() ?? UNKNOWN);
  }

  private closedBy(bracket: string): Term {
    const term = this.expression();
    this.skip(bracket);
    return term;
  }

  /** A string or a table: what a call may take without brackets. */
  private literal(): Term | undefined {
    const token = this.take('string');
    if (token) return { kind: 'text', token };
    if (!this.skip('{')) return undefined;
    do {
      const name = this.peek(1) === '=' ? this.take('name') : undefined;
      if (this.skip('[')) this.closedBy(']');
      this.skip('=');
      const value = this.expression();
      if (name) this.assign({ kind: 'member', owner: UNKNOWN, name: name.text }, value);
    } while (this.skip(',') || this.skip(';'));
    this.skip('}');
    return UNKNOWN;
  }

  private suffixed(first: Term): Term {
    let term = first;
    let receiver: Term[] = [];
    for (;;) {
      const mark = this.peek();
      if (this.skip('.') || this.skip(':')) {
        // After an unfinished `a:`, the `b:c()` on the next line stands by itself.
        const name = mark === ':' && this.peek(1) === ':' ? undefined : this.take('name');
        if (!name) return UNKNOWN;
        receiver = mark === ':' ? [term] : [];
        term = { kind: 'member', owner: term, name: name.text };
        continue;
      }
      if (this.skip('[')) {
        const index = this.closedBy(']');
        const name = index.kind === 'text' ? index.token.text : undefined;
        term = name === undefined ? UNKNOWN : { kind: 'member', owner: term, name };
      } else {
        const args = this.arguments();
        if (!args) return term;
        const call: Call = { kind: 'call', callee: term, args: [...receiver, ...args] };
        this.calls.push(call);
        const last = args.at(-1);
        if (last?.kind === 'text' && last.token.isOpen) return call;
        term = call;
      }
      receiver = [];
    }
  }

  private arguments(): Term[] | undefined {
    if (!this.skip('(')) {
      const only = this.literal();
      return only && [only];
    }
    const args = this.peek() === ')' ? [] : this.expressions();
    this.skip(')');
    return args;
  }
}
