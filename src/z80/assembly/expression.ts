// Evaluates the assembler's integer expressions.
import { Fault } from './errors.ts';
import { quote, type Token } from './tokens.ts';

export interface Scope {
  /** The value of `$`. */
  here: number;
  lookUp(name: string): number;
}

type Binary = (left: number, right: number) => number;

const MAX_NESTING = 32;

const truth = (condition: boolean): number => (condition ? -1 : 0);

function divisor(value: number): number {
  if (value === 0) throw new Fault('division by zero');
  return value;
}

/** Loosest first. Shifts bind like multiplication, as they do in pasmo. */
const LEVELS: Record<string, Binary>[] = [
  { '||': (a, b) => truth(a !== 0 || b !== 0) },
  { '&&': (a, b) => truth(a !== 0 && b !== 0) },
  { '| or': (a, b) => a | b, '^ xor': (a, b) => a ^ b },
  { '& and': (a, b) => a & b },
  {
    '= == eq': (a, b) => truth(a === b),
    '!= <> ne': (a, b) => truth(a !== b),
    '< lt': (a, b) => truth(a < b),
    '<= le': (a, b) => truth(a <= b),
    '> gt': (a, b) => truth(a > b),
    '>= ge': (a, b) => truth(a >= b),
  },
  { '+': (a, b) => a + b, '-': (a, b) => a - b },
  {
    '*': (a, b) => a * b,
    '/': (a, b) => Math.trunc(a / divisor(b)),
    '% mod': (a, b) => a % divisor(b),
    '<< shl': (a, b) => Math.floor(a * 2 ** b),
    '>> shr': (a, b) => Math.floor(a / 2 ** b),
  },
];

const BINARY = new Map(
  LEVELS.flatMap((operators, level) =>
    Object.entries(operators).flatMap(([spellings, apply]) =>
      spellings.split(' ').map((spelling) => [spelling, { level, apply }] as const),
    ),
  ),
);

const UNARY = new Map<string, (value: number) => number>([
  ['+', (value) => value],
  ['-', (value) => 0 - value],
  ['~', (value) => ~value],
  ['not', (value) => ~value],
  ['!', (value) => truth(value === 0)],
  ['high', (value) => (value >> 8) & 0xff],
  ['low', (value) => value & 0xff],
]);

const NUMBER_FORMS: [RegExp, number][] = [
  [/^(?:0x|[$#])([\da-f]+)$/, 16],
  [/^([\da-f]+)h$/, 16],
  [/^(?:0b|%)([01]+)$/, 2],
  [/^([01]+)b$/, 2],
  [/^([0-7]+)[oq]$/, 8],
  [/^(\d+)d?$/, 10],
];

function parseNumber(token: Token): number {
  for (const [form, radix] of NUMBER_FORMS) {
    const digits = form.exec(token.word)?.[1];
    if (digits) return Number.parseInt(digits, radix);
  }
  throw new Fault(`${quote(token.text)} is not a number`);
}

export function evaluate(tokens: Token[], scope: Scope): number {
  let next = 0;

  function operand(depth: number): number {
    const token = tokens[next++];
    if (!token) throw new Fault('a value is missing');
    if (depth > MAX_NESTING) throw new Fault('the expression is nested too deeply');
    const unary = UNARY.get(token.word);
    if (unary) return unary(operand(depth + 1));
    if (token.kind === 'number') return parseNumber(token);
    if (token.kind === 'name') return scope.lookUp(token.text);
    if (token.kind === 'string') {
      if (token.text.length !== 1) throw new Fault('a string used as a value must be one character long');
      return token.text.charCodeAt(0);
    }
    if (token.word === '$') return scope.here;
    if (token.word !== '(') throw new Fault(`expected a value, not ${quote(token.text)}`);
    const value = expression(0, depth + 1);
    if (tokens[next++]?.word !== ')') throw new Fault('a closing bracket is missing');
    return value;
  }

  function expression(lowestLevel: number, depth: number): number {
    let value = operand(depth);
    for (;;) {
      if (!(Math.abs(value) <= 0xffffffff)) throw new Fault('a value does not fit in 32 bits');
      const operator = BINARY.get(tokens[next]?.word);
      if (!operator || operator.level < lowestLevel) return value;
      next++;
      value = operator.apply(value, expression(operator.level + 1, depth));
    }
  }

  const value = expression(0, 0);
  if (next < tokens.length) throw new Fault(`unexpected ${quote(tokens[next].text)}`);
  return value;
}
