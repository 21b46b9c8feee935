// A whole ZX81: the parts wired together, and the loop that raises the CPU's interrupts.
// Not modelled: the back porch of the last ULA, and dots drawn by the discarded fetch of an NMI response.
import { Cpu, NEVER } from '../z80/cpu.ts';
import type { CpuState } from '../z80/registers.ts';
import { AddOns } from './add-ons/add-ons.ts';
import { completeHardware, DEFAULT_HARDWARE, type Hardware } from './hardware.ts';
import { Keyboard } from './keyboard.ts';
import { Memory } from './memory.ts';
import type { Observer, Peripheral } from './peripheral.ts';
import { SystemBus } from './system-bus.ts';
import { Television, type TelevisionState } from './television.ts';
import { Traps } from './traps.ts';
import { Ula, type UlaState } from './ula.ts';
import { Video } from './video.ts';

/** The CPU takes an NMI after an instruction only if its edge came this long before the end. */
const NMI_SETUP = 2;
/** INT is wired to this address line. Only refresh addresses count, since tapes exist that fail if others do. */
const A6 = 0x40;
/** The clock is set back at least this often, to stay a small integer. */
const LONGEST_SLICE = 1 << 24;

export interface MachineState {
  time: number;
  hardware: Hardware;
  cpu: CpuState;
  ula: UlaState;
  television: TelevisionState;
  keys: Uint8Array;
  ram: Uint8Array;
  peripherals: Record<string, unknown>;
}

export class Machine {
  readonly memory = new Memory();
  readonly keyboard = new Keyboard();
  readonly television = new Television();
  readonly ula = new Ula(this.television);
  readonly video = new Video(this.memory, this.ula, this.television);
  readonly cpu = new Cpu(this.memory, new SystemBus(this));
  readonly traps = new Traps(this.cpu);
  readonly peripherals: Peripheral[] = [];
  readonly addOns = new AddOns(this);
  hardware: Readonly<Hardware> = DEFAULT_HARDWARE;
  observer: Observer | undefined = undefined;

  /** The time at which the CPU's clock read zero. */
  private epoch = 0;
  private stopped = false;

  constructor(rom: Uint8Array, hardware: Partial<Hardware> = {}) {
    this.memory.setRom(rom);
    this.fit(hardware);
  }

  /** T-states since the machine was made. */
  get time(): number {
    return this.epoch + this.cpu.clock;
  }

  /** Changes the hardware under the running program. */
  fit(changes: Partial<Hardware>): void {
    const hardware = completeHardware(changes, this.hardware);
    this.hardware = hardware;
    this.memory.fit(hardware);
    this.television.tune(hardware.hz);
    this.keyboard.ghosting = hardware.ghosting;
    this.video.boundary = hardware.m1not ? 0xc000 : 0x8000;
    this.traps.setDisplayBoundary(this.video.boundary);
    this.addOns.fit(hardware);
    for (const peripheral of this.peripherals) peripheral.map?.();
  }

  /** Switches off and on again. */
  reset(): void {
    this.cpu.reset();
    this.memory.ram.fill(0);
    this.ula.setNmiEnabled(this.cpu.clock, false);
    this.ula.setVsync(this.cpu.clock, false);
    this.ula.nmiEdge = NEVER;
    for (const peripheral of this.peripherals) peripheral.reset?.();
  }

  /** Calls `handler` before each instruction at `address`. It may change the machine, or stop it. */
  setTrap(address: number, handler: () => void): void {
    this.traps.add(address, handler);
  }

  clearTrap(address: number, handler?: () => void): void {
    this.traps.remove(address, handler);
  }

  /** Makes `run` return once the present instruction is over. */
  stop(): void {
    this.stopped = true;
    this.cpu.stopAt = 0;
  }

  /** Runs to the first gap between instructions that is `tStates` or more away. Returns false if it was stopped. */
  run(tStates: number): boolean {
    this.stopped = false;
    for (let left = Math.ceil(tStates); left > 0 && !this.stopped; ) {
      this.runSlice(Math.min(left, LONGEST_SLICE) | 0);
      left -= this.cpu.clock;
      this.rebase();
    }
    return !this.stopped;
  }

  private runSlice(end: number): void {
    const { cpu, ula } = this;
    while (cpu.clock < end && !this.stopped) {
      ula.advance(cpu.clock);
      if (cpu.clock - NMI_SETUP >= ula.nmiEdge && cpu.acceptsNmi) this.takeNmi();
      else if (cpu.iff1 && (cpu.lastRefreshed & A6) === 0 && cpu.acceptsInterrupt) this.takeInterrupt();
      else if (cpu.halted || !this.traps.spring()) {
        if (this.observer) this.stepObserved(this.observer);
        else
          this.runInstructions(Math.min(end, Math.min(ula.nmiEdge, ula.nmiEnabled ? ula.nextHsync : end) + NMI_SETUP));
      }
    }
  }

  private takeNmi(): void {
    this.observer?.interrupt?.('nmi');
    this.ula.nmiEdge = NEVER;
    // The acknowledgement waits out this pulse, so only the next, which an INT can bring close, can hold the pushes.
    this.cpu.watchFrom = this.observer ? 0 : this.ula.nextHsync - 1;
    this.cpu.nmi();
    this.traps.noteInterrupt();
  }

  private takeInterrupt(): void {
    this.observer?.interrupt?.('int');
    this.cpu.watchFrom = this.observer || this.ula.nmiEnabled ? 0 : NEVER;
    this.cpu.interrupt();
    this.traps.noteInterrupt();
  }

  private stepObserved(observer: Observer): void {
    if (observer.step?.()) this.stop();
    else this.stepWatched();
  }

  private stepWatched(): void {
    this.cpu.watchFrom = 0;
    this.cpu.run(0);
  }

  /** Runs as far toward `until` as can be done in one way. */
  private runInstructions(until: number): void {
    const { cpu } = this;
    const cycles = this.cyclesBefore(until);
    if (cpu.halted) cpu.refresh(cycles);
    else if (cpu.pc < this.video.boundary - 1) {
      cpu.watchFrom = this.ula.nmiStart - 1;
      cpu.run(cpu.iff1 ? Math.min(until, cpu.clock + 4 * cycles) : until);
    } else if (cpu.pc < this.video.boundary || this.video.drawSpan(cpu, cycles) === 0) this.stepWatched();
  }

  /** How many M1 cycles in a row reach `until`, or bring the refresh address that raises INT. */
  private cyclesBefore(until: number): number {
    const { clock, iff1, refreshCounter } = this.cpu;
    const cycles = Math.max(1, (until - clock + 3) >> 2);
    if (!iff1) return cycles;
    return refreshCounter & A6 ? Math.min(cycles, 0x81 - refreshCounter) : 1;
  }

  private rebase(): void {
    const amount = this.cpu.clock;
    this.ula.advance(amount);
    this.television.advance(amount);
    this.epoch += amount;
    this.cpu.clock = 0;
    this.ula.rebase(amount);
    this.television.rebase(amount);
    this.traps.rebase(amount);
  }

  /** The state between two runs. `ram` is a buffer to use again. */
  snapshot(ram: Uint8Array = new Uint8Array(this.memory.ram.length)): MachineState {
    ram.set(this.memory.ram);
    return {
      time: this.time,
      hardware: { ...this.hardware },
      cpu: this.cpu.snapshot(),
      ula: this.ula.snapshot(),
      television: this.television.snapshot(),
      keys: this.keyboard.rows.slice(),
      ram,
      peripherals: Object.fromEntries(this.peripherals.map((each) => [each.name, each.snapshot?.()])),
    };
  }

  restore(state: MachineState): void {
    this.fit(completeHardware(state.hardware));
    this.epoch = state.time;
    this.cpu.clock = 0;
    this.cpu.restore(state.cpu);
    this.ula.restore(state.ula);
    this.television.restore(state.television);
    this.keyboard.rows.set(state.keys);
    this.memory.ram.set(state.ram);
    this.traps.forget();
    for (const each of this.peripherals) {
      const saved = state.peripherals[each.name];
      if (saved === undefined) each.reset?.();
      else each.restore?.(saved);
    }
  }
}
