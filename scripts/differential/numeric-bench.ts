// Puts questions about numbers to one ROM: typed expressions, and machine code that uses the calculator.
import { codeToText } from '../../src/basic/characters.ts';
import { SYSVAR } from '../../src/basic/system-variables.ts';
import type { MachineState } from '../../src/zx81/machine.ts';
import { benchCodes, Rig } from './rig.ts';

/** Machine code to call from a USR routine, and what to look at afterwards. */
export interface Calculation {
  code: number[];
  /** Five bytes for a number; bench notation for a string. */
  stack: (number[] | string)[];
  bc?: number;
  /** Text for CH_ADD to point at, with A holding its first character. */
  text?: string;
  /** The top entry will be a string. */
  makesString?: boolean;
  /** What a caller may rely on besides the stack and the screen. */
  results: readonly Result[];
}

type Result = 'a' | 'b' | 'bc' | 'de' | 'hl' | 'carry' | 'zero' | 'CH_ADD' | 'memories' | 'lastMemory';

const NUMBER_SIZE = 5;
export const CODE = 0x6000;
const TEXT = 0x6100;
const STRINGS = 0x6200;
const STRING_ROOM = 0x40;
const NO_REPORT = 0xff;

/** The variables that expressions may use. Results go to Z and Z$. */
const SETTING = [
  'FAST',
  'RAND 1981',
  'LET a=1/3',
  'LET b=-7',
  'LET big=4294967295',
  'LET a$="zx81"',
  'DIM v(2)',
  'LET v(2)=SQR 2',
  'LET z=0',
];

export function hex(bytes: readonly number[]): string {
  return Buffer.from(bytes).toString('hex');
}

export function calculationName({ code, stack, bc, text }: Calculation): string {
  const entries = stack.map((entry) => (typeof entry === 'string' ? `'${entry}'` : hex(entry)));
  const inputs = [
    ...entries,
    ...(bc === undefined ? [] : [`bc=${bc}`]),
    ...(text === undefined ? [] : [`at '${text}'`]),
  ];
  return `${hex(code)}: ${inputs.join(' ')}`;
}

export class NumericBench {
  private readonly rig: Rig;
  private readonly atPrompt: MachineState;
  private readonly inUsr: MachineState;
  /** Where the first new variable goes, just after Z's value. */
  private readonly endOfVariables: number;

  constructor(rom: Uint8Array) {
    this.rig = new Rig(rom, { ram: 16 });
    for (const line of SETTING) this.rig.enter(line);
    this.endOfVariables = this.rig.word(SYSVAR.E_LINE) - 1;
    this.atPrompt = this.rig.machine.snapshot();
    this.rig.place(`RAND USR ${CODE}`);
    this.rig.tap('NEWLINE');
    this.rig.runTo(CODE);
    this.inUsr = this.rig.machine.snapshot();
  }

  /** Types `LET Z=` or `LET Z$=` and the expression, then prints it. Gives its bytes and its text, or the report. */
  evaluate(expression: string, isString = false): string {
    const { rig } = this;
    const name = isString ? 'z$' : 'z';
    rig.machine.restore(this.atPrompt);
    if (!rig.enter(`LET ${name}=${expression}`)) return 'busy';
    const report = rig.screen()[23].trim();
    if (report !== '0/0') return /^.\/0$/.test(report) ? `report ${report[0]}` : 'refused';
    const from = this.endOfVariables - (isString ? -1 : NUMBER_SIZE);
    const value = hex(rig.bytes(from, rig.word(SYSVAR.E_LINE) - 1));
    rig.enter(`PRINT ${name}`);
    return `${value} ${rig.screen()[0].trimEnd()}`;
  }

  /** The five bytes hidden after a number in a typed program line, or undefined if the line is refused. */
  hiddenNumber(digits: string): string | undefined {
    const { rig } = this;
    rig.machine.restore(this.atPrompt);
    const empty = rig.word(SYSVAR.D_FILE);
    rig.enter(`1 RAND ${digits}`);
    const newline = rig.word(SYSVAR.D_FILE) - 1;
    return newline < empty ? undefined : hex(rig.bytes(newline - NUMBER_SIZE, newline));
  }

  /** Gives the calculator's stack, anything printed and the results asked for; or the report. */
  calculate(calculation: Calculation): string {
    const { rig } = this;
    const { code, stack, bc = 0, text = '' } = calculation;
    rig.machine.restore(this.inUsr);
    rig.poke(CODE, ...code, 0xc9);
    rig.poke(TEXT, ...benchCodes(`${text},`));
    rig.pokeWord(SYSVAR.CH_ADD, TEXT);
    rig.poke(SYSVAR.MEMBOT, ...Array.from({ length: 6 * NUMBER_SIZE }, (_, index) => 0x70 + index));
    for (const [index, entry] of stack.entries()) this.push(entry, STRINGS + index * STRING_ROOM);
    // A report then comes back to the caller too.
    rig.pokeWord(SYSVAR.ERR_SP, rig.machine.cpu.sp - 2);
    if (!rig.call(CODE, { af: rig.peek(TEXT) << 8, bc })) return 'busy';
    const report = rig.peek(SYSVAR.ERR_NR);
    return report === NO_REPORT ? this.describe(calculation) : `report ${(report + 1).toString(16).toUpperCase()}`;
  }

  private push(entry: number[] | string, textAt: number): void {
    const { rig } = this;
    const top = rig.word(SYSVAR.STKEND);
    rig.pokeWord(SYSVAR.STKEND, top + NUMBER_SIZE);
    if (typeof entry === 'string') {
      const codes = benchCodes(entry);
      rig.poke(textAt, ...codes);
      rig.pokeWord(top + 1, textAt);
      rig.pokeWord(top + 3, codes.length);
    } else rig.poke(top, ...entry);
  }

  private describe({ makesString, results }: Calculation): string {
    const { rig } = this;
    const { cpu } = rig.machine;
    const [bottom, top] = [rig.word(SYSVAR.STKBOT), rig.word(SYSVAR.STKEND)];
    const entries: string[] = [];
    for (let at = bottom; at < top; at += NUMBER_SIZE) entries.push(hex(rig.bytes(at, at + NUMBER_SIZE)));
    if (makesString) {
      const start = rig.word(top - 4);
      const codes = rig.bytes(start, start + rig.word(top - 2));
      entries.splice(-1, 1, `'${codes.map(codeToText).join('')}'`);
    }
    const memories = rig.bytes(SYSVAR.MEMBOT, SYSVAR.MEMBOT + 6 * NUMBER_SIZE);
    const values: Record<Result, number | string> = {
      a: cpu.a,
      b: cpu.b,
      bc: cpu.bc,
      de: cpu.de - top,
      hl: cpu.hl - top,
      carry: cpu.f & 1,
      zero: (cpu.f >> 6) & 1,
      CH_ADD: rig.word(SYSVAR.CH_ADD) - TEXT,
      memories: hex(memories.filter((byte, index) => byte !== 0x70 + index)),
      lastMemory: hex(memories.slice(-NUMBER_SIZE)),
    };
    const kept = cpu.hlAlt === this.inUsr.cpu.hlAlt && cpu.sp === this.inUsr.cpu.sp && cpu.iy === SYSVAR.ERR_NR;
    return [
      ...entries,
      rig.screen()[0].trimEnd(),
      ...results.map((name) => `${name}=${values[name]}`),
      `workspace=${bottom - rig.word(SYSVAR.E_LINE)}`,
      kept ? '' : "HL', SP or IY changed",
    ]
      .filter(Boolean)
      .join(' ');
  }
}
