// Takes what SAVE writes: straight from memory, or in real time from the MIC socket.
import { IMAGE_START, SYSVAR } from '../../basic/system-variables.ts';
import { decodePulses } from '../../tape/audio/decode-pulses.ts';
import { LIMITS } from '../../tape/limits.ts';
import { SHORTEST_IMAGE } from '../../tape/program-image.ts';
import { PulseBuilder } from '../../tape/signal.ts';
import { type Program, programsOn } from '../../tape/tape.ts';
import type { Machine } from '../../zx81/machine.ts';
import type { Peripheral } from '../../zx81/peripheral.ts';
import { ROM_ADDRESS } from '../rom.ts';
import { checkShape } from '../state-file.ts';
import { nameAt } from './loader.ts';

interface RecorderState {
  lastEdge: number;
  pulses: Uint32Array | undefined;
}

export class Recorder implements Peripheral {
  readonly name = 'recorder';

  private readonly machine: Machine;
  private readonly onSave: (program: Program) => void;
  private signal: PulseBuilder | undefined = undefined;
  private lastEdge = 0;

  constructor(machine: Machine, settings: { readonly realTime: boolean }, onSave: (program: Program) => void) {
    this.machine = machine;
    this.onSave = onSave;
    machine.setTrap(ROM_ADDRESS.save, () => (settings.realTime ? this.startRecording() : this.saveAtOnce()));
    machine.setTrap(ROM_ADDRESS.restoreDisplayMode, () => this.endRecording());
  }

  get recording(): boolean {
    return this.signal !== undefined;
  }

  /** MIC is high while VSYNC is off, so VSYNC coming on ends a high pulse. */
  vsync(on: boolean): void {
    if (!this.signal) return;
    const { time } = this.machine;
    this.signal.add(on, time - this.lastEdge);
    this.lastEdge = time;
    if (this.signal.length >= LIMITS.pulses) this.reset();
  }

  reset(): void {
    this.signal = undefined;
    this.lastEdge = 0;
  }

  snapshot(): RecorderState {
    return { lastEdge: this.lastEdge, pulses: this.signal?.soFar() };
  }

  restore(state: RecorderState): void {
    checkShape(state, { lastEdge: 0 }, 'the recorder');
    this.lastEdge = state.lastEdge;
    this.signal = state.pulses instanceof Uint32Array ? new PulseBuilder(state.pulses) : undefined;
  }

  private saveAtOnce(): void {
    const { cpu, memory } = this.machine;
    const length = memory.peekWord(SYSVAR.E_LINE) - IMAGE_START;
    cpu.pc = ROM_ADDRESS.restoreDisplayMode;
    if (length < SHORTEST_IMAGE) return;
    const image = memory.peekBytes(IMAGE_START, length);
    this.onSave({ kind: 'program', name: nameAt(memory, cpu.hl), nameIsGuessed: false, image });
  }

  private startRecording(): void {
    this.signal = new PulseBuilder();
    this.lastEdge = this.machine.time;
  }

  /** After BREAK the recording holds no whole program, and nothing is kept. */
  private endRecording(): void {
    const { signal } = this;
    if (!signal) return;
    this.reset();
    for (const program of programsOn({ blocks: decodePulses(signal.soFar()) })) this.onSave(program);
  }
}
