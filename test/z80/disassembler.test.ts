import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { assemble } from '../../src/z80/assembler.ts';
import { disassemble } from '../../src/z80/disassembler.ts';
import { everyEncoding, ORIGIN, readerOf } from '../support/opcodes.ts';

const decode = (...bytes) => disassemble(readerOf(bytes), ORIGIN);

describe('disassemble', () => {
  it.each([
    [[0x00], 'nop'],
    [[0x08], "ex af,af'"],
    [[0x21, 0x34, 0x12], 'ld hl,0x1234'],
    [[0x3a, 0x0c, 0x40], 'ld a,(0x400C)'],
    [[0xdb, 0xfe], 'in a,(0xFE)'],
    [[0x20, 0xfe], 'jr nz,0x8000'],
    [[0xd7], 'rst 0x10'],
    [[0xcb, 0x36], 'sll (hl)'],
    [[0xed, 0x70], 'in f,(c)'],
    [[0xed, 0x71], 'out (c),0'],
    [[0xed, 0xbb], 'otdr'],
    [[0xdd, 0xe9], 'jp (ix)'],
    [[0xdd, 0x65], 'ld ixh,ixl'],
    [[0xdd, 0x66, 0x7f], 'ld h,(ix+0x7F)'],
    [[0xfd, 0x36, 0x80, 0x07], 'ld (iy-0x80),0x07'],
    [[0xfd, 0xcb, 0x01, 0x7e], 'bit 7,(iy+0x01)'],
    [[0xdd, 0xcb, 0xff, 0x80], 'res 0,(ix-0x01),b'],
    [[0xed, 0x00], 'db 0xED,0x00'],
  ])('reads %j as %s', (bytes, text) => {
    expect(decode(...bytes)).toMatchObject({ text, length: bytes.length });
  });

  it('passes over a prefix that changes nothing', () => {
    for (const next of [0x00, 0x76, 0xeb, 0xdd, 0xed]) {
      expect(decode(0xdd, next)).toMatchObject({ text: 'db 0xDD', length: 1 });
    }
  });

  it('gives the target of a jump, and names it', () => {
    const symbols = new Map([[0x0a2a, 'Cls']]);
    expect(disassemble(readerOf([0xcc, 0x2a, 0x0a]), ORIGIN, symbols)).toMatchObject({
      text: 'call z,Cls',
      target: 0x0a2a,
    });
    expect(decode(0x10, 0x80).target).toBe(ORIGIN - 126);
    expect(decode(0xef).target).toBe(0x28);
    expect(decode(0x21, 0x2a, 0x0a).target).toBeUndefined();
    expect(decode(0xe9).target).toBeUndefined();
  });

  it('wraps at the end of memory', () => {
    const memory = { 65535: 0x18, 0: 0x05 };
    const { text } = disassemble((address) => memory[address], 0xffff);
    expect(text).toBe('jr 0x0006');
  });
});

describe('disassembling, then assembling', () => {
  function roundTrip(bytes) {
    const first = decode(...bytes);
    const again = [...assemble(first.text, { origin: ORIGIN }).bytes];
    if (first.duplicate) expect(decode(...again)).toMatchObject({ text: first.text, duplicate: false });
    else expect(again, first.text).toEqual(bytes.slice(0, first.length));
    return first;
  }

  it('gives back every opcode', () => {
    const decoded = everyEncoding().map(roundTrip);
    // ED has 7 spare NEGs, 6 RETNs, 5 IMs and 2 loads of HL; each index register has 56 spare BITs.
    expect(decoded.filter(({ duplicate }) => duplicate)).toHaveLength(20 + 2 * 56);
    // 252 plain, 256 CB, 78 ED, and for each index register 85 and 256.
    expect(decoded.filter(({ mnemonic }) => mnemonic !== 'db')).toHaveLength(252 + 256 + 78 + 2 * (85 + 256));
  });

  it('gives back any operand', () => {
    const byte = fc.integer({ min: 0, max: 255 });
    const first = fc.oneof(byte, fc.constantFrom(0xdd, 0xfd, 0xed));
    fc.assert(
      fc.property(fc.tuple(first, byte, byte, byte), (bytes) => void roundTrip(bytes)),
      { seed: 81, numRuns: 3000 },
    );
  });
});
