import { describe, expect, it } from 'vitest';
import { call, chromaMode, coloursAt, dotsAt, fill, STAY, setI, wrxDriver } from '../../support/add-ons.ts';
import { booted } from '../../support/roms.ts';

const fixed = (hardware) => booted({ hardware, detectHardware: false });
/** Puts code 1 and its inverse at the top left. */
const SHOW = ' ld hl,(400Ch)\n inc hl\n ld (hl),1\n inc hl\n ld (hl),81h\n';

describe('character boards', () => {
  const fonts = fill(0x3000, 0x200, 0xc1) + fill(0x3200, 0x200, 0x0f);

  it.each([
    ['chr64', 0x30, '##.....#..#####.'],
    ['chr64', 0x31, '##.....#..#####.'],
    ['chr128', 0x30, '##.....#..#####.'],
    ['chr128', 0x31, '##.....#####....'],
  ])('%s with I at %i', (characters, page, dots) => {
    expect(dotsAt(call(fixed({ characters }), fonts + SHOW + setI(page) + STAY), 0, 0, 16)).toBe(dots);
  });

  it('CHR$64 keeps 8-16K for characters even when the other RAM has WRX', () => {
    const emulator = call(fixed({ characters: 'chr64', wrx: true }), fill(0x3008, 2, 0xaa) + SHOW + setI(0x30) + STAY);
    expect([0, 1, 2].map((y) => dotsAt(emulator, 0, y))).toEqual(['#.#.#.#.', '#.#.#.#.', '........']);
  });

  it("Quicksilva starts with the ROM's shapes, and has its own for inverse codes", () => {
    const emulator = call(fixed({ characters: 'quicksilva' }), fill(0x8608, 8, 0x81) + SHOW + STAY);
    expect(dotsAt(emulator, 0, 0, 16)).toBe('####.....######.');
  });
});

describe('WRX', () => {
  const show = (bitmap) => fill(bitmap, 0x1800, 0) + fill(bitmap + 100 * 32, 2, 0xe5) + wrxDriver(bitmap);

  it.each([
    [0x6800 - 0x2000, { wrx: true }],
    [0x2000, { wrx: true, lowRam: true }],
  ])('shows a bitmap at %i', (bitmap, hardware) => {
    const emulator = call(fixed(hardware), show(bitmap));
    emulator.run(0.5);
    const rows = Array.from({ length: 200 }, (_, y) => dotsAt(emulator, -32, y, 320).replace(/^\.+|\.+$/g, ''));
    expect(rows.filter(Boolean)).toEqual(['###..#.####..#.#']);
  });

  it('shows black from a stock RAM pack', () => {
    const emulator = call(fixed({}), show(0x4800));
    emulator.run(0.5);
    expect(dotsAt(emulator, 64, 50)).toBe('########');
  });
});

describe('Chroma', () => {
  it('colours by character, after inversion, with a border', () => {
    const colours = fill(0xc008, 8, 0x61) + fill(0xc208, 8, 0xa4);
    const emulator = call(fixed({ chroma: true }), colours + SHOW + chromaMode(0x25) + STAY);
    expect(coloursAt(emulator, -2, 0, 18)).toEqual([5, 5, 1, 1, 1, 1, 6, 6, 6, 6, 10, 10, 10, 10, 4, 4, 4, 4]);
  });

  it('colours by position', () => {
    const colour = ' set 7,h\n ld (hl),3Ch\n dec hl\n ld (hl),72h\n';
    const emulator = call(fixed({ chroma: true }), SHOW + colour + chromaMode(0x30) + STAY);
    expect(coloursAt(emulator, 0, 0, 16)).toEqual([2, 2, 2, 2, 7, 7, 7, 7, 3, 3, 3, 3, 12, 12, 12, 12]);
  });

  it.each([
    [true, 0xdf],
    [false, 0xff],
  ])('answers at its port when fitted is %s', (chroma, answer) => {
    const emulator = call(fixed({ chroma }), ' ld bc,7FEFh\n in a,(c)\n ld (6100h),a\n ret');
    expect(emulator.machine.memory.peek(0x6100)).toBe(answer);
  });

  it('leaves no colour behind when it is taken off', () => {
    const emulator = call(fixed({ chroma: true }), SHOW + chromaMode(0x22) + STAY);
    emulator.machine.fit({ chroma: false });
    emulator.run(0.1);
    expect(coloursAt(emulator, -2, 0)).toEqual([15, 15, 0, 0, 0, 0, 15, 15]);
  });
});

describe('memory', () => {
  it.each([
    [true, 42],
    [false, 0],
  ])('with M1NOT %s, code at 32K leaves %i', (m1not, result) => {
    // Without M1NOT the INC is taken for a character.
    const emulator = fixed({ ram: 32, m1not });
    emulator.machine.memory.pokeBytes(0x9000, [0x3c, 0xc9]);
    call(emulator, ' ld a,41\n call 9000h\n cp 41\n ret z\n ld (6100h),a\n ret');
    expect(emulator.machine.memory.peek(0x6100)).toBe(result);
  });

  it('has nothing in place of the mirrors of the ROM in a TS1500', () => {
    const { memory } = fixed({ romMirrors: false }).machine;
    expect([0x1e00, 0x3e00, 0x9e00].map((address) => memory.peek(address))).toEqual([0, 0xff, 0xff]);
  });
});
