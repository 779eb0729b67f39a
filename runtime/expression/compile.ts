import { emitCall } from './calls';
import { Emitter, keyTypeFor, plain, wordsFor, type Names, type Operand } from './emitter';
import { DOTTED_NAME, parseExpression, type Link, type Syntax } from './parse';
import * as op from './program';
import type { Expression } from './program';
import { ExpressionError, type Span } from './tokens';
import { ITEM_NAME } from './uses';
import { aboutType, axesOf, expressionTypeOf, isVectorType, typedOf } from './values';
import type { Enum, ExpressionType, TypeOrName } from './values';

export type { Names };

const ORDERINGS: Record<string, number> = {
  '<': op.LESS,
  '<=': op.LESS_OR_EQUAL,
  '>': op.GREATER,
  '>=': op.GREATER_OR_EQUAL,
};

/** Checks the types and, given `wanted`, the result's. Throws an `ExpressionError` at a fault. */
export function compileExpression(source: string, names: Names, wanted?: TypeOrName): Expression {
  const compiler = new Compiler(names);
  const operand = compiler.emit(parseExpression(source));
  if (typeof wanted === 'string' && aboutType(wanted).needsOf)
    compiler.expect(operand, 'The expression', expressionTypeOf(wanted));
  else if (wanted) compiler.expectLike(operand, 'The expression', typedOf(wanted));
  const keyType = plain(compiler.settle(operand, 'double'));
  const { code, reads, seesWorld } = compiler;
  const type = expressionTypeOf(keyType.type);
  return { source, type, keyType, code, reads: [...reads], seesWorld };
}

const giving = (span: Span, type: ExpressionType): Operand => ({
  span,
  typed: { type: keyTypeFor(type) },
});

class Compiler extends Emitter {
  emit(syntax: Syntax): Operand {
    switch (syntax.kind) {
      case 'name':
        return this.emitName(syntax.name, syntax);
      case 'literal': {
        const { value } = syntax;
        if (typeof value === 'string') this.add(op.TEXT, 0, undefined, value);
        else this.add(op.NUMBER, Number(value));
        return giving(
          syntax,
          typeof value === 'boolean' ? 'bool' : (typeof value as ExpressionType),
        );
      }
      case 'self':
        this.add(op.SELF);
        return giving(syntax, 'entity');
      case 'unary':
        return giving(syntax, this.emitUnary(syntax.operator, this.emit(syntax.operand)));
      case 'member':
        return this.emitMember(syntax.operand, syntax.axis, syntax);
      case 'option': {
        const { of, option } = syntax;
        const found = this.enumNamed(of);
        if (found) return this.emitOption(found, option.text, syntax);
        const message = `Expected x, y or z but found "${option.text}".`;
        const remedy = `For an option, declare the enum "${of}", and no key of that name. ${DOTTED_NAME}`;
        throw new ExpressionError(message, remedy, option);
      }
      case 'call':
        return emitCall(this, syntax, (operand) => this.emit(operand));
      case 'chain': {
        let left = this.emit(syntax.first);
        for (const link of syntax.rest) {
          const span = { start: syntax.first.start, end: link.operand.end };
          left = giving(span, this.emitLink(left, link));
        }
        return { ...left, span: syntax };
      }
    }
  }

  private emitName(name: string, span: Span): Operand {
    if (name === ITEM_NAME && this.names.item) {
      this.add(op.ITEM);
      return { span, typed: this.names.item };
    }
    const key = this.names.key(name);
    this.reads.add(key);
    return { span, load: this.add(op.LOAD, 0, key) };
  }

  private enumNamed(name: string): Enum | undefined {
    return name === ITEM_NAME && this.names.item ? undefined : this.names.enum?.(name);
  }

  private emitOption(of: Enum, option: string, span: Span): Operand {
    if (!of.options.includes(option)) {
      const message = `${of.name} has no option "${option}".`;
      throw new ExpressionError(message, `Use one of ${of.options.join(', ')}.`, span);
    }
    this.add(op.NUMBER, of.options.indexOf(option));
    return { span, typed: { type: 'enum', enum: of } };
  }

  private emitMember(operand: Syntax, axis: number, span: Span): Operand {
    const letter = 'xyz'[axis]!;
    const of = operand.kind === 'name' ? this.enumNamed(operand.name) : undefined;
    if (of) return this.emitOption(of, letter, span);
    const sizes: ExpressionType[] = axis === 2 ? ['vec3'] : ['vec2', 'vec3'];
    this.expect(this.emit(operand), `What precedes .${letter}`, ...sizes);
    this.add(op.MEMBER, axis);
    return giving(span, 'number');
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
      if (text === '*' && isVectorType(this.known(right)?.type)) {
        this.expect(left, 'What multiplies a vector', 'number');
        this.add(op.SCALE);
        return this.expect(right, side, 'vec2', 'vec3');
      }
      this.expect(right, `What follows ${text}`, 'number');
      this.add(text === '*' ? op.MULTIPLY : op.DIVIDE);
      return this.expect(left, `What precedes ${text}`, 'number', 'vec2', 'vec3');
    }
    if (text === '+' || text === '-') {
      this.settle(left, this.known(right) ?? 'double');
      this.add(text === '+' ? op.ADD : op.SUBTRACT);
      return this.expect(right, side, this.expect(left, side, 'number', 'vec2', 'vec3'));
    }
    this.emitComparison(left, text, right);
    return 'bool';
  }

  private emitComparison(left: Operand, text: string, right: Operand): void {
    const equality = text === '==' || text === '!=';
    const typed = this.settle(left, this.known(right) ?? (equality ? 'bool' : 'double'));
    const type = expressionTypeOf(typed.type);
    if (type === 'list') {
      const remedy = 'Ask count(list) or contains(list, item).';
      throw new ExpressionError('Lists cannot be compared.', remedy, left.span);
    }
    if (!equality && type !== 'enum') this.expect(left, `Each side of ${text}`, 'number');
    const other = this.expectLike(
      right,
      `To compare with ${wordsFor(typed)}, the other side`,
      typed,
    );
    if (typed.type === 'float' || other.type === 'float') this.add(op.ROUND_BOTH);
    const axes = axesOf(typed.type);
    if (!equality) this.add(ORDERINGS[text]!);
    else if (axes) this.add(op.EQUAL_VECTOR, axes);
    else this.add(type === 'string' ? op.EQUAL_TEXT : op.EQUAL);
    if (text === '!=') this.add(op.NOT);
  }
}
