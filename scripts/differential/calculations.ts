// Makes up machine code for every calculator literal and numeric entry point, with raw five-byte operands.
import { nearestNumber } from '../../src/basic/numbers.ts';
import { Dice } from './dice.ts';
import { makeDigits } from './expressions.ts';
import { type Calculation, CODE } from './numeric-bench.ts';

type Maker = (dice: Dice) => Calculation;

const RST_28 = 0xef;
const END = 0x34;
const POINTERS = ['hl', 'de'] as const;
const EVERYTHING = [...POINTERS, 'memories'] as const;
const EDGE_BYTES = [0x00, 0x00, 0xff, 0xff, 0x80, 0x7f, 0x01];

function exactly(value: number): number[] {
  return nearestNumber(value) ?? [];
}

function withExponent(dice: Dice, exponent: number): number[] {
  const edgy = dice.oneIn(2);
  const mantissa = dice.several(4, 4, () => (edgy ? dice.pick(EDGE_BYTES) : dice.between(0, 255)));
  return [Math.min(255, Math.max(1, exponent)), ...mantissa];
}

function number(dice: Dice): number[] {
  return dice.weighted([
    [1, () => exactly(0)],
    [3, () => exactly(dice.between(-40, 600) / 2)],
    [6, () => withExponent(dice, dice.between(0x7c, 0x86))],
    [3, () => withExponent(dice, dice.between(0x6c, 0xb0))],
    [3, () => withExponent(dice, dice.between(-20, 275))],
  ]);
}

/** Often nearly equal, or such that their product or quotient is at an end of the range. */
function pair(dice: Dice): number[][] {
  const first = number(dice);
  const near = (exponent: number): number[] => withExponent(dice, exponent + dice.between(-2, 2));
  const limit = dice.pick([0, 255]);
  const second = dice.weighted([
    [4, () => number(dice)],
    [2, () => (first[0] === 0 ? first : [...first.slice(0, 4), first[4] ^ dice.between(0, 1)])],
    [2, () => near(first[0] + dice.pick([0, 0, -32, 32]))],
    [2, () => near(dice.pick([limit + 0x80 - first[0], first[0] + 0x80 - limit]))],
  ]);
  return [first, second];
}

function string(dice: Dice): string {
  return dice.several(0, 3, () => dice.pick(['a', 'a', 'b', '_', '{a6}'])).join('');
}

function packedNumber(dice: Dice): number[] {
  const mantissa = dice.several(1, 4, () => dice.between(0, 255));
  const size = (mantissa.length - 1) << 6;
  const exponent = dice.between(0x20, 0x38);
  return [...(dice.oneIn(3) ? [size, exponent] : [size | exponent]), ...mantissa];
}

function run(literals: number[], stack: Calculation['stack'], more: Partial<Calculation> = {}): Calculation {
  return { code: [RST_28, ...literals, END], bc: literals[0] << 8, stack, results: EVERYTHING, ...more };
}

function call(address: number, stack: Calculation['stack'], more: Partial<Calculation>): Calculation {
  return { code: [0xcd, address & 0xff, address >> 8], stack, results: POINTERS, ...more };
}

function each(first: number, last: number, make: (literal: number, dice: Dice) => Calculation): Maker[] {
  return Array.from({ length: last + 1 - first }, (_, index) => (dice: Dice) => make(first + index, dice));
}

const STRING = { makesString: true };
/** Reading and writing decimals leave different working behind in the first five memories. */
const DECIMAL = { results: [...POINTERS, 'lastMemory'] } as const;

const MAKERS: readonly Maker[] = [
  ...each(0x01, 0x0f, (literal, dice) => run([literal], pair(dice))),
  (dice) => run([0x10], [string(dice), exactly(dice.between(0, 1))], STRING),
  ...each(0x11, 0x16, (literal, dice) => run([literal], [string(dice), string(dice)])),
  (dice) => run([0x17], [string(dice), string(dice)], STRING),
  ...[0x18, 0x2c, 0x2d, 0x32, 0x33, 0x35, 0x36].map((literal) => (dice: Dice) => run([literal], [number(dice)])),
  ...[0x19, 0x1b].map((literal) => (dice: Dice) => run([literal], [string(dice)])),
  (dice) => run([0x1a], [makeDigits(dice) + dice.pick(['', '*b', '+', '$'])], { results: [...POINTERS, 'CH_ADD'] }),
  ...each(0x1c, 0x27, (literal, dice) => run([literal], [number(dice)])),
  (dice) => run([0x28], [exactly(dice.pick([-1, 65535.5, CODE, CODE + 0.5, CODE + 1.5]))]),
  (dice) => run([0x29], [exactly(dice.pick([-1, CODE + 3, CODE + 2.5]))]),
  (dice) => run([0x2a], [number(dice)], { ...STRING, results: ['de', 'lastMemory'] }),
  (dice) => run([0x2b], [number(dice)], { ...STRING, results: ['de', 'memories'] }),
  (dice) => run([0x2e], pair(dice)),
  (dice) => run([0x30, ...packedNumber(dice)], []),
  (dice) => run([0x37], pair(dice), { bc: dice.between(0x03, 0x0f) << 8 }),
  (dice) => run([0x38], [number(dice), exactly(dice.between(-180, 180) / 4)], DECIMAL),
  // Forwards if true, forwards regardless, and backwards while BERG lasts.
  (dice) => run([0x00, 0x02, 0xa4, 0xa1], [exactly(dice.between(-1, 1))]),
  (dice) => run([0x2f, 0x02, 0xa4, 0x18], [number(dice)]),
  (dice) => run([0xa2, 0x03, 0x24, 0x31, 0xfc], [number(dice)], { bc: dice.between(1, 9) << 8, results: ['b'] }),
  (dice) => {
    const terms = dice.several(1, 5, () => packedNumber(dice));
    return run([0x80 + terms.length, ...terms.flat()], [number(dice)]);
  },
  ...each(0xa0, 0xa4, (literal) => run([literal], [])),
  (dice) => run([0xc0 + dice.between(0, 5), 0xe0 + dice.between(0, 5)], [number(dice)]),

  (dice) => call(0x14d9, [], { text: makeDigits(dice), results: ['CH_ADD', 'lastMemory'] }),
  (dice) => call(0x151d, [], { text: dice.pick(['_', '{01}', '{80}', '{ff}']), results: [...EVERYTHING, 'carry'] }),
  (dice) => call(0x1520, [], { bc: dice.between(0, 0xffff) >> dice.between(0, 16), results: [...EVERYTHING, 'carry'] }),
  (dice) => call(0x1548, [], { text: dice.oneIn(5) ? 'x' : makeDigits(dice), results: ['a', 'CH_ADD', 'memories'] }),
  ...[0x158a, 0x15cd].flatMap((address): Maker[] => [
    (dice) => call(address, pair(dice), { results: [...EVERYTHING, 'carry', 'zero'] }),
    (dice) => {
      const value = dice.between(-262140, 262140) / 4 / 2 ** dice.between(0, 16);
      return call(address, [exactly(value)], { results: ['a', 'bc', 'carry', 'zero'] });
    },
  ]),
  (dice) => call(0x15db, pair(dice), { results: ['lastMemory'] }),
  // RST 28h leaves the pointers for a copy to just above the stack, where the last instruction finds it.
  (dice) => ({
    code: [RST_28, END, 0xcd, 0xf6, 0x19, 0xed, 0x53, 0x1c, 0x40],
    stack: [number(dice)],
    results: [...EVERYTHING, 'bc'],
  }),
  (dice) => call(0x1bd5, [number(dice)], { ...STRING, results: [...POINTERS, 'bc', 'lastMemory'] }),
  (dice) => call(0x1c37, pair(dice), { results: EVERYTHING }),
];

/** As many consecutive seeds as this cover every literal and entry point. */
export const KINDS_OF_CALCULATION = MAKERS.length;

export function makeCalculation(seed: number): Calculation {
  return MAKERS[seed % MAKERS.length](new Dice(seed));
}
