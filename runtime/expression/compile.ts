import { functionNamed, FUNCTIONS } from './functions';
import { parseExpression, type Link, type Syntax } from './parse';
import * as op from './program';
import type { Expression, Instruction } from './program';
import { ExpressionError, type Span } from './tokens';
import { expressionTypeOf, isVectorType } from './values';
import type { ExpressionType, Key, KeyType } from './values';

export interface Names {
  /** An undeclared name gives a key with no type, which its first telling use here assigns. */
  key(name: string): Key;
  timestamp(name: string): Key | undefined;
}

const WORDS: Record<ExpressionType, string> = {
  bool: 'true or false',
  number: 'a number',
  string: 'text',
  vec2: 'a vec2',
  vec3: 'a vec3',
  entity: 'an entity',
};

const ORDERINGS: Record<string, number> = {
  '<': op.LESS,
  '<=': op.LESS_OR_EQUAL,
  '>': op.GREATER,
  '>=': op.GREATER_OR_EQUAL,
};

/** A value on the stack while checking. A bare key's type may still be open. */
interface Operand {
  readonly span: Span;
  readonly type?: ExpressionType;
  readonly load?: { op: number; key: Key | undefined };
}

/** Checks the types and, given `wanted`, the result's. Throws an `ExpressionError` at a fault. */
export function compileExpression(source: string, names: Names, wanted?: KeyType): Expression {
  const compiler = new Compiler(names);
  const operand = compiler.emit(parseExpression(source));
  const type = wanted
    ? compiler.expect(operand, 'The expression', expressionTypeOf(wanted))
    : compiler.settle(operand, 'number');
  const { code, reads, seesWorld } = compiler;
  return { source, type, code, reads: [...reads], seesWorld };
}

class Compiler {
  readonly code: Instruction[] = [];
  readonly reads = new Set<Key>();
  seesWorld = false;

  constructor(private readonly names: Names) {}

  emit(syntax: Syntax): Operand {
    if (syntax.kind !== 'name') return { span: syntax, type: this.emitValue(syntax) };
    const key = this.names.key(syntax.name);
    this.reads.add(key);
    return { span: syntax, load: this.add(op.LOAD, 0, key) };
  }

  /** The operand's type, which an undeclared key takes from `guess`. */
  settle({ type, load }: Operand, guess: ExpressionType): ExpressionType {
    if (!load) return type!;
    const settled = (load.key!.type ??= guess === 'number' ? 'double' : guess);
    if (settled === 'string') load.op = op.LOAD_TEXT;
    return expressionTypeOf(settled);
  }

  expect(operand: Operand, what: string, ...allowed: ExpressionType[]): ExpressionType {
    const type = this.settle(operand, allowed[0]!);
    if (allowed.includes(type)) return type;
    const wanted = allowed.map((each) => WORDS[each]).join(' or ');
    const remedy =
      allowed[0] === 'bool'
        ? 'Compare it with something, or ask isSet(key).'
        : `Use ${wanted} there.`;
    const message = `${what} must be ${wanted}, but it is ${WORDS[type]}.`;
    throw new ExpressionError(message, remedy, operand.span);
  }

  private known({ type, load }: Operand): ExpressionType | undefined {
    return load?.key!.type ? expressionTypeOf(load.key!.type) : type;
  }

  private add(code: number, number = 0, key?: Key, text = '') {
    const instruction = { op: code, number, text, key };
    this.code.push(instruction);
    return instruction;
  }

  private emitValue(syntax: Exclude<Syntax, { kind: 'name' }>): ExpressionType {
    switch (syntax.kind) {
      case 'literal':
        if (typeof syntax.value === 'string') this.add(op.TEXT, 0, undefined, syntax.value);
        else this.add(op.NUMBER, Number(syntax.value));
        return typeof syntax.value === 'boolean' ? 'bool' : (typeof syntax.value as ExpressionType);
      case 'self':
        this.add(op.SELF);
        return 'entity';
      case 'unary':
        return this.emitUnary(syntax.operator, this.emit(syntax.operand));
      case 'member': {
        const sizes: ExpressionType[] = syntax.axis === 2 ? ['vec3'] : ['vec2', 'vec3'];
        this.expect(this.emit(syntax.operand), `What precedes .${'xyz'[syntax.axis]}`, ...sizes);
        this.add(op.MEMBER, syntax.axis);
        return 'number';
      }
      case 'call':
        return this.emitCall(syntax.name, syntax.operands, syntax);
      case 'chain': {
        let left = this.emit(syntax.first);
        for (const link of syntax.rest) {
          const span = { start: syntax.first.start, end: link.operand.end };
          left = { span, type: this.emitLink(left, link) };
        }
        return left.type!;
      }
    }
  }

  private emitUnary(operator: string, operand: Operand): ExpressionType {
    if (operator === 'not') {
      this.add(op.NOT);
      return this.expect(operand, 'What follows not', 'bool');
    }
    this.add(op.NUMBER, -1);
    this.add(op.MULTIPLY);
    return this.expect(operand, 'What follows -', 'number', 'vec2', 'vec3');
  }

  private emitLink(left: Operand, { operator: { text }, operand }: Link): ExpressionType {
    const right = this.emit(operand);
    const side = `Each side of ${text}`;
    if (text === 'and' || text === 'or' || text === 'xor') {
      this.expect(left, side, 'bool');
      this.add(text === 'and' ? op.AND : text === 'or' ? op.OR : op.EQUAL);
      if (text === 'xor') this.add(op.NOT);
      return this.expect(right, side, 'bool');
    }
    if (text === '*' || text === '/') {
      if (text === '*' && isVectorType(this.known(right))) {
        this.expect(left, 'What multiplies a vector', 'number');
        this.add(op.SCALE);
        return this.settle(right, 'vec2');
      }
      this.expect(right, `What follows ${text}`, 'number');
      this.add(text === '*' ? op.MULTIPLY : op.DIVIDE);
      return this.expect(left, `What precedes ${text}`, 'number', 'vec2', 'vec3');
    }
    const equality = text === '==' || text === '!=';
    this.settle(left, this.known(right) ?? (equality ? 'bool' : 'number'));
    if (text === '+' || text === '-') {
      this.add(text === '+' ? op.ADD : op.SUBTRACT);
      return this.expect(right, side, this.expect(left, side, 'number', 'vec2', 'vec3'));
    }
    const type = equality ? this.settle(left, 'bool') : this.expect(left, side, 'number');
    this.expect(right, `To compare with ${WORDS[type]}, the other side`, type);
    if (left.load?.key!.type === 'float' || right.load?.key!.type === 'float') {
      this.add(op.ROUND_BOTH);
    }
    if (!equality) this.add(ORDERINGS[text]!);
    else if (isVectorType(type)) this.add(op.EQUAL_VECTOR, type === 'vec2' ? 2 : 3);
    else this.add(type === 'string' ? op.EQUAL_TEXT : op.EQUAL);
    if (text === '!=') this.add(op.NOT);
    return 'bool';
  }

  private emitCall(name: string, operands: readonly Syntax[], span: Span): ExpressionType {
    const signature = functionNamed(name);
    if (!signature) {
      const remedy = `Use one of ${Object.keys(FUNCTIONS).join(', ')}.`;
      throw new ExpressionError(`There is no function "${name}".`, remedy, span);
    }
    const { takes: count, orMore: many } = signature;
    if (many ? operands.length < count : operands.length !== count) {
      const takes = `${many ? 'at least ' : ''}${count} argument${count === 1 ? '' : 's'}`;
      const message = `${name} takes ${takes}, not ${operands.length}.`;
      throw new ExpressionError(message, `Give it ${takes}.`, span);
    }
    const first = operands[0]!;
    const what = `An argument of ${name}`;
    if (name === 'isSet' || name === 'since' || name === 'never') return this.emitAsk(name, first);
    if (name === 'distance') return this.emitDistance(operands);
    if (name === 'length') {
      this.add(op.LENGTH, this.expect(this.emit(first), what, 'vec2', 'vec3') === 'vec2' ? 2 : 3);
      return 'number';
    }
    operands.forEach((operand, i) => {
      this.expect(this.emit(operand), what, 'number');
      if (name === 'abs') this.add(op.ABS);
      else if (i > 0) this.add(name === 'min' ? op.MIN : name === 'max' ? op.MAX : op.JOIN, i);
    });
    return name === 'vec2' || name === 'vec3' ? name : 'number';
  }

  /** The functions that take a name rather than a value. */
  private emitAsk(name: 'isSet' | 'since' | 'never', operand: Syntax): ExpressionType {
    const what = name === 'isSet' ? 'key' : 'timestamp';
    if (operand.kind !== 'name') {
      const message = `${name} takes the name of a ${what}.`;
      throw new ExpressionError(message, 'Write the name alone, without quotes.', operand);
    }
    const key = this.names[what](operand.name);
    if (!key) {
      const message = `There is no timestamp "${operand.name}".`;
      throw new ExpressionError(message, "Add it to the tree's timestamps.", operand);
    }
    if (name === 'isSet') this.reads.add(key);
    else this.seesWorld = true;
    this.add(name === 'since' ? op.SINCE : op.IS_SET, 0, key);
    if (name === 'never') this.add(op.NOT);
    return name === 'since' ? 'number' : 'bool';
  }

  private emitDistance(operands: readonly Syntax[]): ExpressionType {
    let size: ExpressionType | undefined;
    for (const operand of operands) {
      const sizes: ExpressionType[] = size ? [size] : ['vec2', 'vec3'];
      const type = this.expect(this.emit(operand), 'An argument of distance', ...sizes, 'entity');
      if (type === 'entity') {
        this.add(op.LOCATE);
        this.seesWorld = true;
      } else size = type;
    }
    this.add(op.SUBTRACT);
    this.add(op.LENGTH, size === 'vec2' ? 2 : 3);
    return 'number';
  }
}
