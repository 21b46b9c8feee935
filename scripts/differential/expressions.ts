// Makes up expressions over every operator and function, with numbers at the edges of what five bytes hold.
import { Dice } from './dice.ts';

export interface Expression {
  /** In bench notation. */
  text: string;
  isString: boolean;
}

const ARITHMETIC = ['+', '-', '*', '/'];
const COMPARISONS = ['=', '<', '>', '<=', '>=', '<>'];
const FUNCTIONS = ['SIN', 'COS', 'TAN', 'ATN', 'INT', 'INT', 'SGN', 'ABS', 'NOT', '-'];
const EDGES = [
  ...['0', '1', '.5', '.25', '.1', '255.5', '65535.5', '99999999.5', '4294967295', '2147483648.5'],
  ...['1e-5', '9.9999999e-6', '1e13', '9.99999995e12', '1.7e38', '1e38', '3e-39', '1e-38', '(1e)', '.', '1_0._5'],
];
const TEXTS = ['', 'a', 'ab', 'abc', 'b', 'a_', '{a6}', '{c0}', '1+2', '2**a', '1e', '(', 'a$', 'SIN_1'];

export function makeDigits(dice: Dice): string {
  const digits = (low: number, high: number): string =>
    dice.several(low, high, () => (dice.oneIn(4) ? dice.pick('09') : dice.between(0, 9))).join('');
  const significand = dice.pick([digits(1, 3), digits(1, 12), `${digits(0, 3)}.${digits(1, 12)}`]);
  return dice.oneIn(3) ? `${significand}e${dice.pick(['', '+', '-', '-'])}${dice.between(0, 40)}` : significand;
}

function operand(dice: Dice): string {
  return dice.weighted([
    [4, () => `${dice.between(0, 20)}`],
    [3, () => `${dice.between(0, 9)}.${dice.between(0, 999)}`],
    [3, () => makeDigits(dice)],
    [2, () => dice.pick(EDGES)],
    [2, () => dice.pick(['a', 'b', 'big', 'v(2)', 'PI', 'RND'])],
  ]);
}

function number(dice: Dice, depth: number): string {
  if (depth === 0) return operand(dice);
  const inner = (): string => number(dice, dice.between(0, depth - 1));
  const text = (): string => string(dice, dice.between(0, depth - 1));
  // Most arguments are steered into the function's domain, so that few cases end in a report.
  const mostly = (steer: string): string => `${dice.oneIn(5) ? '' : steer} (${inner()})`;
  return dice.weighted([
    [30, () => inner() + dice.pick(ARITHMETIC) + inner()],
    [8, () => `(${inner()}${dice.pick(ARITHMETIC)}${inner()})`],
    [5, () => `${mostly('ABS')}**${dice.oneIn(3) ? inner() : dice.pick(['2', '3', '.5', '-1', 'a', '0'])}`],
    [6, () => `(${inner()}${dice.pick(COMPARISONS)}${inner()})`],
    [4, () => `${inner()} ${dice.pick(['AND', 'OR'])} ${inner()}`],
    [20, () => `${dice.pick(FUNCTIONS)} ${dice.oneIn(2) ? inner() : `(${inner()})`}`],
    [6, () => `${dice.pick(['LN', 'SQR'])} ${mostly('ABS')}`],
    [4, () => `${dice.pick(['ASN', 'ACS'])} ${mostly(dice.pick(['SIN', 'COS']))}`],
    [3, () => `EXP ${mostly('ATN')}`],
    [4, () => `(${text()}${dice.pick(COMPARISONS)}${text()})`],
    [3, () => `${dice.pick(['CODE', 'LEN'])} (${text()})`],
    [3, () => (dice.oneIn(3) ? `VAL (${text()})` : `VAL STR$ (${inner()})`)],
    // The glyphs are the same in both ROMs, and the routine at 24 keeps BC.
    [1, () => `PEEK ${dice.between(7680, 8190)}.${dice.between(0, 9)}`],
    [1, () => dice.pick(['USR 24', 'USR 24.4', 'USR -1', 'PEEK 65536'])],
  ]);
}

function string(dice: Dice, depth: number): string {
  if (depth === 0) return dice.oneIn(5) ? dice.pick(['a$', 'a$(2 TO 3)', 'INKEY$']) : `"${dice.pick(TEXTS)}"`;
  return dice.weighted([
    [4, () => `STR$ (${number(dice, depth - 1)})`],
    [2, () => `CHR$ ${dice.oneIn(4) ? operand(dice) : dice.between(0, 63)}`],
    [3, () => `${string(dice, depth - 1)}+${string(dice, depth - 1)}`],
    [1, () => `(${string(dice, depth - 1)} AND ${number(dice, depth - 1)})`],
  ]);
}

export function makeExpression(seed: number): Expression {
  const dice = new Dice(seed);
  const isString = dice.oneIn(10);
  return { isString, text: (isString ? string : number)(dice, dice.pick([0, 1, 1, 1, 2, 2, 2, 3, 3])) };
}
