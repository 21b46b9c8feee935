// An AY-3-8910 as a program sees it: sixteen registers and a latch. What it sounds like is in ay-voice.ts.
import type { Machine } from '../machine.ts';
import type { Peripheral } from '../peripheral.ts';
import { savedBytes, savedInteger } from './saved.ts';

export const AY_REGISTERS = 16;
export const ENVELOPE_SHAPE = 13;

/** The bits that each register has. */
const WIDTHS = [0xff, 0x0f, 0xff, 0x0f, 0xff, 0x0f, 0x1f, 0xff, 0x1f, 0x1f, 0x1f, 0xff, 0xff, 0x0f, 0xff, 0xff];

/** Each sound board wires the chip to the bus in its own way, and gives it its own clock. */
export abstract class AyChip implements Peripheral {
  abstract readonly name: string;
  abstract readonly tStatesPerClock: number;
  readonly registers = new Uint8Array(AY_REGISTERS);
  /** The machine's time when the envelope was last started. */
  envelopeStart = 0;

  protected readonly machine: Machine;
  private selected = 0;

  constructor(machine: Machine) {
    this.machine = machine;
  }

  /** A number above 15 selects no register. */
  select(register: number): void {
    this.selected = register;
  }

  store(value: number): void {
    if (this.selected >= AY_REGISTERS) return;
    this.machine.addOns.beforeSoundChanges?.();
    this.registers[this.selected] = value & WIDTHS[this.selected];
    if (this.selected === ENVELOPE_SHAPE) this.envelopeStart = this.machine.time;
  }

  reset(): void {
    this.registers.fill(0);
    this.selected = 0;
    this.envelopeStart = 0;
  }

  snapshot(): { registers: Uint8Array; selected: number; envelopeStart: number } {
    return { registers: this.registers.slice(), selected: this.selected, envelopeStart: this.envelopeStart };
  }

  restore(state: unknown): void {
    const registers = savedBytes(state, 'registers', (length) => length === AY_REGISTERS);
    this.registers.set(registers.map((value, register) => value & WIDTHS[register]));
    this.selected = savedInteger(state, 'selected', 0xff);
    this.envelopeStart = savedInteger(state, 'envelopeStart', this.machine.time);
  }
}
