// The addresses at which the CPU's fast loop hands control back to the machine.
import type { Cpu } from '../z80/cpu.ts';
import { ROM_SIZE } from './memory.ts';

// Bits of the CPU's table of stops.
const DISPLAY = 1;
const TRAPPED = 2;
const IN_ROM = 4;
const IN_RAM = 8;

export class Traps {
  private readonly cpu: Cpu;
  /** A list is replaced, never changed, so that a handler may remove itself. */
  private readonly handlers = new Map<number, readonly (() => void)[]>();
  private onRomEntry: ((address: number) => void) | undefined = undefined;
  private lastClock = -1;
  private lastAddress = -1;

  constructor(cpu: Cpu) {
    this.cpu = cpu;
    cpu.stops.fill(IN_ROM, 0, ROM_SIZE).fill(IN_RAM, ROM_SIZE);
    cpu.stopMask = DISPLAY | TRAPPED;
  }

  /** The byte below the boundary stops the CPU too, since a prefix there has its opcode above. */
  setDisplayBoundary(boundary: number): void {
    const { stops } = this.cpu;
    for (let address = 0x7fff; address < 0x10000; address++) {
      stops[address] = address >= boundary - 1 ? stops[address] | DISPLAY : stops[address] & ~DISPLAY;
    }
  }

  add(address: number, handler: () => void): void {
    this.handlers.set(address, [...(this.handlers.get(address) ?? []), handler]);
    this.cpu.stops[address] |= TRAPPED;
  }

  /** Removes one handler from `address`, or all of them. */
  remove(address: number, handler?: () => void): void {
    const left = (handler && this.handlers.get(address)?.filter((each) => each !== handler)) || [];
    this.handlers.set(address, left);
    if (left.length === 0) this.cpu.stops[address] &= ~TRAPPED;
  }

  /** Quiets or wakes the handlers at `address`, for those who need them only now and then. */
  setArmed(address: number, armed: boolean): void {
    const live = armed || (this.handlers.get(address)?.length ?? 0) > 1;
    this.cpu.stops[address] = live ? this.cpu.stops[address] | TRAPPED : this.cpu.stops[address] & ~TRAPPED;
  }

  /** Reports each address at which code in RAM passes into the ROM, other than by an interrupt. */
  watchRomEntries(handler: ((address: number) => void) | undefined): void {
    this.onRomEntry = handler;
    this.cpu.stopMask = DISPLAY | TRAPPED | (handler ? IN_RAM : 0);
  }

  noteInterrupt(): void {
    if (this.onRomEntry) this.cpu.stopMask = DISPLAY | TRAPPED | IN_RAM;
  }

  /** Runs what is due before the instruction at PC, but not twice. Returns whether a trap ran. */
  spring(): boolean {
    const due = this.cpu.stops[this.cpu.pc] & this.cpu.stopMask;
    return due > DISPLAY && this.springDue(due);
  }

  private springDue(due: number): boolean {
    const { clock, pc } = this.cpu;
    if (due & (IN_ROM | IN_RAM)) {
      this.cpu.stopMask ^= IN_ROM | IN_RAM;
      if (due & IN_ROM) this.onRomEntry?.(pc);
    }
    if ((due & TRAPPED) === 0 || (clock === this.lastClock && pc === this.lastAddress)) return false;
    this.lastClock = clock;
    this.lastAddress = pc;
    const handlers = this.handlers.get(pc) ?? [];
    for (let index = 0; index < handlers.length; index++) handlers[index]();
    return true;
  }

  /** Follows the CPU's clock when that is set back by `amount`. */
  rebase(amount: number): void {
    this.lastClock = Math.max(this.lastClock - amount, -1);
  }

  /** For when time has been set back. */
  forget(): void {
    this.lastClock = -1;
    this.noteInterrupt();
  }
}
