import { describe, expect, it } from 'vitest';
import { assemble } from '../../src/z80/assembler.ts';
import { recordingCpu } from './support/recording-cpu.ts';

function running(source: string, steps: number) {
  const rig = recordingCpu();
  rig.bytes.set(assemble(source.replaceAll(' / ', '\n '), { origin: 0x100 }).bytes, 0x100);
  Object.assign(rig.cpu, { pc: 0x100, sp: 0x8000 });
  for (let step = 0; step < steps; step++) rig.cpu.run(0);
  rig.cpu.clock = 0;
  rig.accesses.length = 0;
  return rig;
}

describe('INT', () => {
  it.each([
    [0, 0xd7, 0x10, 13],
    [1, 0xd7, 0x38, 13],
    [2, 0x21, 0x1234, 19],
  ])('in mode %i with %i on the bus goes to %i in %i T', (mode, data, target, length) => {
    const rig = running(` im ${mode} / ei / nop`, 3);
    rig.cpu.i = 0x40;
    rig.bytes.set([0x34, 0x12], 0x4021);
    rig.interruptData = data;
    rig.cpu.interrupt();
    expect(rig.cpu).toMatchObject({ pc: target, memptr: target, clock: length, iff1: false, iff2: false, r: 5 });
    expect(rig.accesses.slice(0, 2)).toEqual([
      { kind: 'write', time: 7, address: 0x7fff, value: 0x01 },
      { kind: 'write', time: 10, address: 0x7ffe, value: 0x04 },
    ]);
  });

  it('waits for one instruction after each EI', () => {
    expect([1, 2, 3].map((steps) => running(' ei / ei / nop', steps).cpu.acceptsInterrupt)).toEqual([
      false,
      false,
      true,
    ]);
  });

  it('clears the parity flag that LD A,I has just set', () => {
    const { cpu } = running(' ei / ld a,i', 2);
    expect(cpu.f & 4).toBe(4);
    cpu.interrupt();
    expect(cpu.f & 4).toBe(0);
  });
});

describe('NMI', () => {
  it('takes 11 T, and keeps IFF2 for RETN', () => {
    const { cpu, bytes } = running(' ei / nop', 2);
    bytes.set([0xed, 0x45], 0x66);
    cpu.nmi();
    expect(cpu).toMatchObject({ pc: 0x66, clock: 11, iff1: false, iff2: true });
    cpu.step();
    expect(cpu).toMatchObject({ pc: 0x102, iff1: true });
  });

  it('is held off by a prefix, as INT is', () => {
    const { cpu } = running(' ei / nop / db 0xdd,0xfd,0', 3);
    expect([cpu.acceptsNmi, cpu.acceptsInterrupt]).toEqual([false, false]);
  });
});

it('a halted CPU fetches the next byte and counts R, until an interrupt returns past the HALT', () => {
  const { cpu, accesses } = running(' halt / inc a', 1);
  cpu.step();
  cpu.step();
  expect(accesses.map(({ address }) => address)).toEqual([0x101, 0x101]);
  expect(cpu).toMatchObject({ halted: true, clock: 8, r: 3, a: 0xff });
  cpu.nmi();
  expect([cpu.halted, cpu.pop()]).toEqual([false, 0x101]);
});

it('WAIT stretches bus cycles and not internal ones', () => {
  const rig = running(' inc (ix+0)', 0);
  rig.waitStates = 2;
  rig.cpu.step();
  expect(rig.accesses.map(({ time }) => time)).toEqual([0, 6, 12, 22, 28]);
  expect(rig.cpu.clock).toBe(23 + 5 * 2);
});
