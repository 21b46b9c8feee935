// An NMOS Z80: its clock, its bus cycles and its interrupts. The instructions are in instructions/.
import type { Bus, PagedMemory } from './bus.ts';
import { PARITY_OVERFLOW } from './instructions/alu.ts';
import { runInstructions } from './instructions/main.ts';
import { AFTER_EI, AFTER_LD_A_IR, AFTER_PREFIX, Registers } from './registers.ts';

/** A time later than any clock reading. The owner keeps the clock below it, where engines hold integers unboxed. */
export const NEVER = 0x3fffffff;

export class Cpu extends Registers {
  /** T-states, from a zero of the owner's choosing. */
  clock = 0;
  /** Memory cycles that start at or after this time are reported to the bus. */
  watchFrom = NEVER;
  /** `run` starts no instruction at or after this time. The bus may bring it forward. */
  stopAt = 0;
  /** `run` stops before an instruction whose address has one of the bits of `stopMask` set here. */
  readonly stops = new Uint8Array(0x10000);
  stopMask = 0xff;
  /** The first byte of the last instruction run. */
  lastOpcode = 0;

  private readonly bytes: Uint8Array;
  private readonly opcodePages: Int32Array;
  private readonly operandPages: Int32Array;
  private readonly readPages: Int32Array;
  private readonly writePages: Int32Array;
  private readonly watchedWritePages: Uint8Array;
  private readonly bus: Bus;

  constructor(memory: PagedMemory, bus: Bus) {
    super();
    this.bytes = memory.bytes;
    this.opcodePages = memory.opcodePages;
    this.operandPages = memory.operandPages;
    this.readPages = memory.readPages;
    this.writePages = memory.writePages;
    this.watchedWritePages = memory.watchedWritePages;
    this.bus = bus;
  }

  /**
   * Runs one instruction, and more until the clock reaches `until` or PC reaches a stop. Interrupts are the
   * owner's to raise, so it also returns after HALT and after whatever enables them.
   */
  run(until: number): void {
    if (this.halted) {
      this.haltedCycle();
      return;
    }
    this.stopAt = until;
    runInstructions(this);
  }

  /** Runs one whole instruction, with any prefixes that have no effect on it. */
  step(): void {
    do this.run(0);
    while (!this.acceptsNmi);
  }

  get acceptsNmi(): boolean {
    return (this.residue & AFTER_PREFIX) === 0;
  }

  get acceptsInterrupt(): boolean {
    return this.iff1 && (this.residue & (AFTER_EI | AFTER_PREFIX)) === 0;
  }

  nmi(): void {
    this.halted = false;
    this.iff1 = false;
    this.residue = 0;
    this.bus.acknowledgeNmi();
    this.refresh(1);
    this.call(0x66);
  }

  interrupt(): void {
    // LD A,I and LD A,R copy IFF2 so late that an interrupt has already cleared it.
    if (this.residue & AFTER_LD_A_IR) this.f &= ~PARITY_OVERFLOW;
    this.halted = false;
    this.iff1 = false;
    this.iff2 = false;
    this.residue = 0;
    const data = this.bus.acknowledgeInterrupt();
    this.clock += 2;
    this.refresh(1);
    // In mode 0 the byte is executed. Only RST is modelled, which is what an undriven bus gives.
    this.call(this.interruptMode === 0 ? data & 0x38 : 0x38);
    if (this.interruptMode === 2) this.jump(this.readWord((this.i << 8) | data));
  }

  /** Passes `count` M1 cycles that execute nothing, without reporting them. */
  refresh(count: number): void {
    this.addressBus = (this.i << 8) | this.refreshBit7 | ((this.refreshCounter + count - 1) & 0x7f);
    this.refreshCounter = (this.refreshCounter + count) & 0x7f;
    this.clock += 4 * count;
    this.residue = 0;
  }

  private haltedCycle(): void {
    if (this.clock >= this.watchFrom) this.bus.fetch(this.pc, this.peekOpcode());
    this.refresh(1);
  }

  peekOpcode(): number {
    const pc = this.pc;
    return this.bytes[this.opcodePages[pc >> 8] + pc];
  }

  fetch(): number {
    const pc = this.pc;
    let opcode = this.bytes[this.opcodePages[pc >> 8] + pc];
    if (this.clock >= this.watchFrom) opcode = this.reportFetch(opcode);
    this.pc = (pc + 1) & 0xffff;
    this.refreshCounter = (this.refreshCounter + 1) & 0x7f;
    this.clock += 4;
    return opcode;
  }

  operand(): number {
    const pc = this.pc;
    if (this.clock >= this.watchFrom) this.reportRead(pc);
    this.pc = (pc + 1) & 0xffff;
    this.clock += 3;
    return this.bytes[this.operandPages[pc >> 8] + pc];
  }

  operandWord(): number {
    return this.operand() | (this.operand() << 8);
  }

  read(address: number): number {
    if (this.clock >= this.watchFrom) this.reportRead(address);
    this.clock += 3;
    return this.bytes[this.readPages[address >> 8] + address];
  }

  readWord(address: number): number {
    return this.read(address) | (this.read((address + 1) & 0xffff) << 8);
  }

  write(address: number, value: number): void {
    const page = address >> 8;
    if (this.clock >= this.watchFrom || this.watchedWritePages[page] !== 0) this.reportWrite(address, value);
    this.clock += 3;
    this.bytes[this.writePages[page] + address] = value;
  }

  input(port: number): number {
    this.addressBus = port;
    const value = this.bus.input(port);
    this.clock += 4;
    return value;
  }

  output(port: number, value: number): void {
    this.addressBus = port;
    this.bus.output(port, value);
    this.clock += 4;
  }

  /** Includes the T-state in which SP is first decremented. */
  push(value: number): void {
    const sp = this.sp;
    this.clock += 1;
    this.write((sp - 1) & 0xffff, value >> 8);
    this.sp = (sp - 2) & 0xffff;
    this.write(this.sp, value & 0xff);
  }

  pop(): number {
    const sp = this.sp;
    this.sp = (sp + 2) & 0xffff;
    return this.readWord(sp);
  }

  jump(address: number): void {
    this.pc = address;
    this.memptr = address;
  }

  call(address: number): void {
    this.push(this.pc);
    this.jump(address);
  }

  private reportFetch(opcode: number): number {
    this.addressBus = (this.i << 8) | this.r;
    return this.bus.fetch(this.pc, opcode);
  }

  private reportRead(address: number): void {
    this.addressBus = address;
    this.bus.read(address);
  }

  private reportWrite(address: number, value: number): void {
    this.addressBus = address;
    this.bus.write(address, value);
  }
}
