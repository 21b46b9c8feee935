import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { AssemblyError, assemble, formatSymbols } from '../../src/z80/assembler.ts';
import { doneOrRefused, fuzz, mutatedText } from '../support/fuzz.ts';

const bytesOf = (source, options?) => [...assemble(source, options).bytes];

function errorFrom(source, options?) {
  try {
    assemble(source, { file: 'test.asm', ...options });
  } catch (error) {
    expect(error).toBeInstanceOf(AssemblyError);
    return error;
  }
  throw new Error('It assembled');
}

describe('assemble', () => {
  it('resolves labels and EQUs that come later', () => {
    const { origin, bytes, symbols } = assemble(`
LENGTH  equ Finish-Start
        org BASE
Start:  ld bc,LENGTH
        jr Finish
        ds GAP,0xAA
Finish  djnz Start
BASE    equ 16514
GAP     equ HALF*2
HALF    equ 1`);
    expect(origin).toBe(16514);
    expect([...bytes]).toEqual([0x01, 7, 0, 0x18, 2, 0xaa, 0xaa, 0x10, 0xf7]);
    expect(Object.fromEntries(symbols)).toMatchObject({ Start: 16514, Finish: 16521, LENGTH: 7 });
  });

  it.each([
    ['0x1F,$1f,#1F,1Fh,0b11111,%11111,11111b,37o,31', Array(9).fill(31)],
    [`'A',"B"+1,'it''s',"\\x41\\n;"`, [65, 67, 105, 116, 39, 115, 65, 10, 59]],
    ['2+3*4,(2+3)*4,7/2,7 mod 4,1<<4+1,-1,-1+2', [14, 20, 3, 3, 17, 255, 1]],
    ['high 0x1234,low 0x1234,6&3,6|1,6 xor 3,~0,!5', [0x12, 0x34, 2, 7, 5, 255, 0]],
    ['1<2,1>2,2=2 && 3!=3,0 || 4>=4', [255, 0, 0, 255]],
  ])('evaluates %s', (items, bytes) => {
    expect(bytesOf(`db ${items}`)).toEqual(bytes);
  });

  it('tells brackets round an address from brackets in a sum', () => {
    expect(bytesOf('ld a,(1+2)\nld a,(1)+(2)\nld a,(ix)\nld a,(iy-1+3)')).toEqual([
      0x3a, 3, 0, 0x3e, 3, 0xdd, 0x7e, 0, 0xfd, 0x7e, 2,
    ]);
  });

  it('takes $ as the start of the line, and fills gaps between ORGs', () => {
    expect(assemble('org 6\ndw $,$\norg 3\nhere equ $\ndb here')).toMatchObject({
      origin: 3,
      bytes: Uint8Array.of(3, 0, 0, 6, 0, 6, 0),
    });
  });

  it('reads a file with a byte-order mark, CR LF, capitals and dotted directives', () => {
    expect(bytesOf("\ufeff\t.ORG 1\r\n\tEX AF,AF' ; it's £1\r\n\tSUB A,B\r\n\tEND\r\n\tNOP\r\n")).toEqual([8, 0x90]);
  });

  it('follows IF and ELSE, even on a later label', () => {
    const source = 'if last>0\nif 0\n.error no\nelse\ndb 1\nendif\nelse\ndb 2\nendif\nnop\nlast:';
    expect(bytesOf(source)).toEqual([1, 0]);
  });

  it('expands macros, with a fresh local label each time, and REPT', () => {
    const source = 'wait macro count\nlocal loop\nld b,count\nloop: djnz loop\nendm\nwait 1+1\nrept 2\nwait 3\nendm';
    expect(bytesOf(source)).toEqual([6, 2, 0x10, 0xfe, 6, 3, 0x10, 0xfe, 6, 3, 0x10, 0xfe]);
  });

  it('includes files, and blames the right one', () => {
    const include = (name) => ({ 'good.asm': 'db 1', 'bad.asm': '\ndb 300' })[name];
    expect(bytesOf('include "good.asm"\ninclude good.asm', { include })).toEqual([1, 1]);
    expect(errorFrom('include "bad.asm"', { include })).toMatchObject({ file: 'bad.asm', line: 2 });
  });

  it('reaches exactly as far as a relative jump can', () => {
    expect(bytesOf('jr $+129\njr $-126', { origin: 1000 })).toEqual([0x18, 0x7f, 0x18, 0x80]);
  });

  it('writes symbols as pasmo does', () => {
    expect(formatSymbols(assemble('Zed equ -1\norg 0xABC\nAy:').symbols)).toBe('Ay\tEQU 00ABCH\nZed\tEQU 0FFFFH\n');
  });
});

describe('an error names its file, line and cause', () => {
  it.each([
    ['nop\njr $+130', 2, /128 is out of range for a relative jump/],
    ['org 200\ndjnz $-127', 2, /-129 is out of range for a relative jump/],
    ['ld a,256', 1, /256 is out of range for a byte/],
    ['db "€"', 1, /out of range for a byte/],
    ['dw 65536', 1, /out of range for a word/],
    ['ld (ix+128),a', 1, /out of range for an index displacement/],
    ['ds -1', 1, /out of range for DS/],
    ['bit 8,a', 1, /BIT takes only 0, 1/],
    ['rst 7', 1, /RST takes only 0, 8/],
    ['org 0\nds 3\norg 2\nnop', 3, /overlaps the block at 0x0000 \(test.asm:1\) by 1 byte/],
    ['org 0xFFFF\ndw 0', 2, /past the end of memory/],
    ['\ncall nowhere', 2, /"nowhere" is not defined/],
    ['twice:\ntwice:', 2, /"twice" is already defined at test.asm:1/],
    ['hen equ egg\negg equ hen', 1, /in terms of itself/],
    ['ds after+1\nafter:', 2, /never settles/],
    ['hl: nop', 1, /register or condition/],
    ['ld (hl),(hl)', 1, /no instruction "ld \(hl\),\(hl\)"/],
    ['ld ixh,h', 1, /no instruction/],
    ['rett', 1, /"rett" is not an instruction/],
    ['db 1/0', 1, /division by zero/],
    ['db 12x', 1, /not a number/],
    ['db (1', 1, /closing bracket/],
    ['db "open', 1, /closing quote/],
    ['db 1 2', 1, /unexpected "2"/],
    ['db \x1b[2J', 1, /^unexpected character "\?"$/],
    ['if $=0\n.error "too early"\nendif', 2, /^too early$/],
    ['\nif 1', 2, /IF without ENDIF/],
    ['endif', 1, /ENDIF without IF/],
    ['rept 2\nnop', 1, /ENDM is missing/],
    ['include "absent"', 1, /cannot include "absent"/],
  ])('%j', (source, line, cause) => {
    const error = errorFrom(source);
    expect(error).toMatchObject({ file: 'test.asm', line, cause: expect.stringMatching(cause) });
    expect(error.message).toBe(`test.asm:${line}: ${error.cause}`);
  });
});

describe('limits', () => {
  const doubling = Array.from({ length: 38 }, (_, i) => `v${i} equ v${i + 1}+v${i + 1}`).join('\n');

  it.each([
    ['a macro that calls itself', 'again macro\nagain\nagain\nendm\nagain', /nested more than/],
    ['an argument that grows', 'grow macro x\ngrow x+x+x+x\nendm\ngrow 1', /too long a line/],
    ['an endless REPT', 'rept 0xFFFFFFF\nendm', /expands to more than/],
    ['endless output', 'rept 9999\norg 0\nds 60000\nendm', /bytes of output/],
    ['endless lines', '`\n'.repeat(200_001), /longer than 200000 lines/],
    ['deep brackets', `db ${'('.repeat(900)}1`, /nested too deeply/],
    ['a long line', `db ${'1,'.repeat(2000)}1`, /line is longer/],
    ['EQUs that double', `${doubling}\nv38 equ 1`, /32 bits/],
  ])('stops %s', (_, source, cause) => {
    expect(errorFrom(source).cause).toMatch(cause);
  });

  it('stops a file that includes itself', () => {
    expect(errorFrom('include "self"', { include: () => 'include "self"' }).cause).toMatch(/nested more than/);
  });
});

describe('damaged source gives bytes or an AssemblyError', () => {
  const words = `ld jr bit db dw ds org equ if else endif macro endm rept local include end .error a hl ix c x x: y y:
    ( ) , + - * / << $ 0 1 300 0x 'q' "" " high constructor __proto__`.split(/\s+/);
  const assembles = (source) =>
    doneOrRefused(
      () => assemble(source, { include: (name) => (name === 'x' ? 'db $&255' : undefined) }),
      AssemblyError,
    );

  it('from words at random', () => {
    const line = fc.array(fc.constantFrom(...words), { maxLength: 6 }).map((some) => some.join(' '));
    const lines = fc.array(fc.oneof({ arbitrary: line, weight: 9 }, fc.string({ unit: 'binary' })), { maxLength: 6 });
    fuzz(lines, 2000, (some) => assembles(some.join('\n')));
  });

  it('from sound source with slips in it', () => {
    const seeds = [
      'y equ x+2*(3<<1) ; why\n org 4082h\nx: ld (ix-1),high y\n jr nz,x\n res 1,(iy),b\n rst 8\n im 1\n out (c),0',
      `db "a\\x41",'it''s',%101 ; text\n dw $,y-x\nx ds y&3,-1\ny: include "x"\n end`,
      'w macro n\n local l\nl: djnz l+n\n endm\n if y>0 ; so\n rept 2\n w 1\n endm\n else\n .error no\n endif\ny:',
    ];
    const scraps = [...words, ...words.map((word) => `\n${word} `), ...'\n ;\\\0é😀'];
    fuzz(mutatedText(seeds, scraps), 1000, assembles);
  });
});
