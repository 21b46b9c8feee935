// Makes up BASIC in bench notation: mostly sound, and now and then wrong in a way that earns a report.
import type { Dice } from './dice.ts';

const NUMBERS = ['a', 'b', 'i', 'total', 't2', 'to_tal'];
const OPERATORS = ['+', '+', '-', '-', '*', '/', '=', '<', '>', '<=', '>=', '<>', ' AND ', ' OR '];
const FUNCTIONS = ['INT', 'ABS', 'SGN', 'NOT', '-', 'INT', 'SQR'];
const TEXT = [...'abcxyz019_.,+$', '{c0}', '{83}', '{08}', '{a6}', ' THEN ', ' PI ', ' AT ', '**', ' OR '];

/** Gives a value to every variable that the maker uses, as briefly as 1K needs. */
export const DECLARATIONS = [
  'LET a=3',
  'LET b=2',
  'LET i=1',
  'LET total=7',
  'LET t2=0',
  'LET a$="hello"',
  'LET b$=""',
  'DIM v(4)',
  'DIM m(2,3)',
  'DIM c$(5)',
  'DIM d$(2,4)',
];

export class BasicMaker {
  private readonly dice: Dice;

  constructor(dice: Dice) {
    this.dice = dice;
  }

  /** A number that is nearly always from `low` to `high`. */
  within(low: number, high: number): string {
    const { dice } = this;
    if (dice.oneIn(60)) return dice.pick([`${high + 1}`, `${low - 1}`, '-1', '256', '70000', this.number(1)]);
    if (dice.oneIn(8) && low <= 1 && high >= 2) return dice.pick(['i', 'b', '1.4', '1.6']);
    return `${dice.between(low, high)}`;
  }

  number(depth = 2): string {
    const { dice } = this;
    const deep = depth > 0 ? 1 : 0;
    return dice.weighted([
      [40, () => `${dice.between(0, 12)}`],
      [6, () => dice.pick(['.5', '2.25', '1e3', '100', '3_0', 'PI', 'RND', '0.1'])],
      [30, () => dice.pick(NUMBERS)],
      [10, () => this.element()],
      [dice.oneIn(4) ? 1 : 0, () => dice.pick(['zz', 'z(1)', '1e38*9', 'VAL "1+"', 'LN 0', 'v(1,1)', 'm(1)'])],
      [30 * deep, () => this.number(depth - 1) + dice.pick(OPERATORS) + this.number(depth - 1)],
      [6 * deep, () => `(${this.number(depth - 1)})`],
      [8 * deep, () => `${dice.pick(FUNCTIONS)} ${this.number(depth - 1)}`],
      [6 * deep, () => `${dice.pick(['LEN', 'CODE'])} ${this.string(0)}`],
      [4 * deep, () => `(${this.string(depth - 1)}${dice.pick(['=', '<', '>=', '<>'])}${this.string(depth - 1)})`],
      [2 * deep, () => dice.pick(['VAL "a*2"', 'VAL "12"', 'PEEK 16441', 'PEEK 16442', 'PEEK 16396', '2**3'])],
    ]);
  }

  string(depth = 2): string {
    const { dice } = this;
    const deep = depth > 0 ? 1 : 0;
    return dice.weighted([
      [30, () => this.literal()],
      [30, () => this.stringVariable()],
      [1, () => 'INKEY$'],
      [10 * deep, () => `${this.string(depth - 1)}+${this.string(depth - 1)}`],
      [3 * deep, () => `(${this.string(depth - 1)} AND ${this.number(0)})`],
      [4 * deep, () => `(${this.string(depth - 1)}+"abcd")(${this.slice(4)})`],
      [4 * deep, () => `CHR$ ${this.within(0, 255)}`],
      [3 * deep, () => `STR$ ${this.number(0)}`],
    ]);
  }

  literal(): string {
    return `"${this.dice.several(0, this.dice.oneIn(8) ? 40 : 7, () => this.dice.pick(TEXT)).join('')}"`;
  }

  private element(): string {
    return this.dice.oneIn(2) ? `v(${this.within(1, 4)})` : `m(${this.within(1, 2)},${this.within(1, 3)})`;
  }

  private slice(length: number): string {
    const bound = (): string => this.within(1, length);
    return this.dice.pick([bound(), `${bound()} TO ${bound()}`, `${bound()} TO `, ` TO ${bound()}`, ' TO ', '']);
  }

  private stringVariable(): string {
    const { dice } = this;
    const row = this.within(1, 2);
    if (dice.oneIn(60))
      return dice.pick(['z$', 'z$(1)', 'd$', 'a$(1,1)', 'c$(1,1)', 'd$(1 TO 2)', 'd$()', 'd$(1,1,1)']);
    return dice.pick([
      'a$',
      'a$',
      'b$',
      'c$',
      `a$(${this.slice(2)})`,
      `c$(${this.slice(5)})`,
      `d$(${row})`,
      `d$(${row},${this.slice(4)})`,
      `d$(${row})(${this.slice(4)})`,
    ]);
  }

  numberTarget(): string {
    return this.dice.oneIn(3) ? this.element() : this.dice.pick([...NUMBERS, 'n', 'new1']);
  }

  private printItems(): string {
    const { dice } = this;
    const item = (): string =>
      dice.weighted([
        [4, () => this.string(1)],
        [3, () => this.number(1)],
        [2, () => `AT ${this.within(0, 21)},${this.within(0, 31)}`],
        [2, () => `TAB ${this.within(0, 40)}`],
        [1, () => ''],
      ]);
    return dice.several(0, 3, () => item() + dice.pick(';;,')).join('') + item();
  }

  /** A statement that goes on to the next line, unless it gives a report. */
  statement(): string {
    const { dice } = this;
    return dice.weighted([
      [30, () => `PRINT ${this.printItems()}`],
      [14, () => `LET ${this.numberTarget()}=${this.number()}`],
      [14, () => `LET ${dice.oneIn(8) ? 'n$' : this.stringVariable()}=${this.string()}`],
      [8, () => `IF ${this.number(1)} THEN ${this.statement()}`],
      [
        8,
        () =>
          `${dice.pick(['PLOT', 'PLOT', 'UNPLOT'])} ${this.within(0, dice.pick([3, 63]))},${this.within(0, dice.pick([3, 43]))}`,
      ],
      [3, () => `LPRINT ${this.printItems()}`],
      [
        3,
        () => `DIM ${dice.pick(['v', 'w', 'a', 'a$', 'e$'])}(${dice.several(1, 3, () => this.within(4, 6)).join(',')})`,
      ],
      [3, () => 'SCROLL'],
      [2, () => 'CLS'],
      [2, () => `REM ${this.literal().slice(1)}`],
      [2, () => `RAND ${dice.between(1, 65535)}`],
      [2, () => `POKE ${dice.pick(['16507', '16417'])},${this.within(-255, 255)}`],
      [1, () => `POKE 16418,${dice.pick('0235')}`],
      [2, () => dice.pick(['FAST', 'SLOW', 'COPY', `PAUSE ${dice.between(0, 3)}`])],
      [1, () => `${dice.pick(['LIST', 'LLIST'])} ${dice.pick(['', this.within(1, 200)])}`],
      [
        2,
        () =>
          dice.pick(['STOP', 'STOP', 'RETURN', 'NEXT a', 'NEXT z', 'SAVE ""', 'CLEAR', 'DIM z(9000)', 'RAND USR 3292']),
      ],
    ]);
  }
}
