// Every Z80 instruction, undocumented ones too, in one table that the assembler and the disassembler share.

/** A part of an instruction that an operand fills: a byte, a word, an index displacement or a relative jump. */
export type Field = 'n' | 'nn' | 'd' | 'e';

export interface Opcode {
  mnemonic: string;
  /** Registers, conditions, fixed numbers in decimal, or `n`, `nn`, `(n)`, `(nn)`, `(ix+d)`, `(iy+d)` and `rel`. */
  operands: string[];
  encoding: (number | Field)[];
  /** A second encoding of an earlier entry, which the assembler never emits. */
  duplicate: boolean;
}

type Row = [text: string, ...encoding: (number | Field)[]];

const REGISTERS = ['b', 'c', 'd', 'e', 'h', 'l', '(hl)', 'a'];
const PAIRS = ['bc', 'de', 'hl', 'sp'];
const STACK_PAIRS = ['bc', 'de', 'hl', 'af'];
const CONDITIONS = ['nz', 'z', 'nc', 'c', 'po', 'pe', 'p', 'm'];
const ARITHMETIC = ['add a,', 'adc a,', 'sub ', 'sbc a,', 'and ', 'xor ', 'or ', 'cp '];
const SHIFTS = ['rlc', 'rrc', 'rl', 'rr', 'sla', 'sra', 'sll', 'srl'];
const BLOCK_OPERATIONS = 'ldi ldd ldir lddr cpi cpd cpir cpdr ini ind inir indr outi outd otir otdr'.split(' ');

function* unprefixed(): Generator<Row> {
  yield* [
    ['nop', 0x00],
    ["ex af,af'", 0x08],
    ['djnz rel', 0x10, 'e'],
    ['jr rel', 0x18, 'e'],
  ] satisfies Row[];
  for (const [i, pair] of PAIRS.entries()) {
    yield [`ld ${pair},nn`, 0x01 + 16 * i, 'nn'];
    yield [`inc ${pair}`, 0x03 + 16 * i];
    yield [`add hl,${pair}`, 0x09 + 16 * i];
    yield [`dec ${pair}`, 0x0b + 16 * i];
    yield [`pop ${STACK_PAIRS[i]}`, 0xc1 + 16 * i];
    yield [`push ${STACK_PAIRS[i]}`, 0xc5 + 16 * i];
    yield [`jr ${CONDITIONS[i]},rel`, 0x20 + 8 * i, 'e'];
  }
  const loads = ['(bc),a', 'a,(bc)', '(de),a', 'a,(de)', '(nn),hl', 'hl,(nn)', '(nn),a', 'a,(nn)'];
  const accumulatorOperations = ['rlca', 'rrca', 'rla', 'rra', 'daa', 'cpl', 'scf', 'ccf'];
  for (const [y, register] of REGISTERS.entries()) {
    yield y < 4 ? [`ld ${loads[y]}`, 0x02 + 8 * y] : [`ld ${loads[y]}`, 0x02 + 8 * y, 'nn'];
    yield [`inc ${register}`, 0x04 + 8 * y];
    yield [`dec ${register}`, 0x05 + 8 * y];
    yield [`ld ${register},n`, 0x06 + 8 * y, 'n'];
    yield [accumulatorOperations[y], 0x07 + 8 * y];
    for (const [z, source] of REGISTERS.entries()) {
      yield [y === 6 && z === 6 ? 'halt' : `ld ${register},${source}`, 0x40 + 8 * y + z];
      yield [ARITHMETIC[y] + source, 0x80 + 8 * y + z];
    }
    yield [`ret ${CONDITIONS[y]}`, 0xc0 + 8 * y];
    yield [`jp ${CONDITIONS[y]},nn`, 0xc2 + 8 * y, 'nn'];
    yield [`call ${CONDITIONS[y]},nn`, 0xc4 + 8 * y, 'nn'];
    yield [`${ARITHMETIC[y]}n`, 0xc6 + 8 * y, 'n'];
    yield [`rst ${8 * y}`, 0xc7 + 8 * y];
  }
  yield* [
    ['jp nn', 0xc3, 'nn'],
    ['ret', 0xc9],
    ['call nn', 0xcd, 'nn'],
    ['exx', 0xd9],
  ] satisfies Row[];
  yield* [
    ['out (n),a', 0xd3, 'n'],
    ['in a,(n)', 0xdb, 'n'],
    ['ex (sp),hl', 0xe3],
  ] satisfies Row[];
  yield* [
    ['jp (hl)', 0xe9],
    ['ex de,hl', 0xeb],
    ['di', 0xf3],
    ['ld sp,hl', 0xf9],
    ['ei', 0xfb],
  ] satisfies Row[];
}

/** The text of a CB instruction up to its register. */
function bitOperation(opcode: number): string {
  const y = (opcode >> 3) & 7;
  return [`${SHIFTS[y]} `, `bit ${y},`, `res ${y},`, `set ${y},`][opcode >> 6];
}

function* bitOperations(): Generator<Row> {
  for (let opcode = 0; opcode < 256; opcode++) yield [bitOperation(opcode) + REGISTERS[opcode & 7], 0xcb, opcode];
}

function* extended(): Generator<Row> {
  for (const [y, register] of REGISTERS.entries()) {
    yield [`in ${y === 6 ? 'f' : register},(c)`, 0xed, 0x40 + 8 * y];
    yield [`out (c),${y === 6 ? '0' : register}`, 0xed, 0x41 + 8 * y];
    yield ['neg', 0xed, 0x44 + 8 * y];
    yield [y === 1 ? 'reti' : 'retn', 0xed, 0x45 + 8 * y];
    yield [`im ${[0, 0, 1, 2][y & 3]}`, 0xed, 0x46 + 8 * y];
  }
  for (const [i, pair] of PAIRS.entries()) {
    yield [`sbc hl,${pair}`, 0xed, 0x42 + 16 * i];
    yield [`ld (nn),${pair}`, 0xed, 0x43 + 16 * i, 'nn'];
    yield [`adc hl,${pair}`, 0xed, 0x4a + 16 * i];
    yield [`ld ${pair},(nn)`, 0xed, 0x4b + 16 * i, 'nn'];
  }
  for (const [y, text] of ['ld i,a', 'ld r,a', 'ld a,i', 'ld a,r', 'rrd', 'rld'].entries()) {
    yield [text, 0xed, 0x47 + 8 * y];
  }
  for (const [i, text] of BLOCK_OPERATIONS.entries()) yield [text, 0xed, 0xa0 + 8 * (i & 3) + (i >> 2)];
}

function* indexed(index: 'ix' | 'iy', prefix: number): Generator<Row> {
  const memory = `(${index}+d)`;
  for (const [text, opcode, ...fields] of unprefixed()) {
    if (text === 'ex de,hl') continue;
    if (text.includes('(hl)') && text !== 'jp (hl)') {
      yield [text.replace('(hl)', memory), prefix, opcode, 'd', ...fields];
      continue;
    }
    const changed = text.replace(/\bhl\b/g, index).replace(/\b[hl]\b/g, `${index}$&`);
    if (changed !== text) yield [changed, prefix, opcode, ...fields];
  }
  // The documented form, z = 6, comes first so that BIT's other encodings count as its duplicates.
  for (const z of [6, 0, 1, 2, 3, 4, 5, 7]) {
    for (let opcode = z; opcode < 256; opcode += 8) {
      const copy = z === 6 || opcode >> 6 === 1 ? '' : `,${REGISTERS[z]}`;
      yield [bitOperation(opcode) + memory + copy, prefix, 0xcb, 'd', opcode];
    }
  }
}

function buildTable(): Opcode[] {
  const seen = new Set<string>();
  const rows = [...unprefixed(), ...bitOperations(), ...extended(), ...indexed('ix', 0xdd), ...indexed('iy', 0xfd)];
  return rows.map(([text, ...encoding]) => {
    const [mnemonic, ...operands] = text.split(/[ ,]/);
    const duplicate = seen.has(text);
    seen.add(text);
    return { mnemonic, operands, encoding, duplicate };
  });
}

export const OPCODES: readonly Opcode[] = buildTable();

export function opcodeLength(opcode: Opcode): number {
  return opcode.encoding.length + (opcode.encoding.includes('nn') ? 1 : 0);
}
