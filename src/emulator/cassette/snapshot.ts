// Puts the machine into the state that a .z81 file describes.
import type { Snapshot } from '../../tape/tape.ts';
import type { Machine } from '../../zx81/machine.ts';

/** The machine should have the snapshot's hardware, and have just been reset. */
export function resumeSnapshot({ cpu, memory, ula }: Machine, snapshot: Snapshot): void {
  for (const { address, bytes } of snapshot.memory) {
    // A range may cover addresses that are only mirrors of others.
    for (const [offset, byte] of bytes.entries()) {
      if (memory.homeOf(address + offset) === address + offset) memory.poke(address + offset, byte);
    }
  }
  const { af2, bc2, de2, hl2, im, pc, ...sameNames } = snapshot.registers;
  const { iff1, iff2, halted } = snapshot;
  Object.assign(cpu, sameNames, {
    afAlt: af2,
    bcAlt: bc2,
    deAlt: de2,
    hlAlt: hl2,
    interruptMode: im,
    iff1,
    iff2,
    halted,
  });
  cpu.pc = (pc + Number(halted)) & 0xffff;
  ula.setVsync(cpu.clock, snapshot.vsync);
  ula.setNmiEnabled(cpu.clock, snapshot.nmiGenerator);
  ula.glyphRow = snapshot.lineCounter;
}
