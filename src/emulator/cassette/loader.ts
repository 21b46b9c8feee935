// Serves LOAD from the deck, at once or as signal, and runs the motor for any other code that listens to the tape.
import { INVERSE } from '../../basic/characters.ts';
import { COMMAND_LINE, IMAGE_START, SYSVAR } from '../../basic/system-variables.ts';
import { isSameName, LONGEST_NAME } from '../../tape/names.ts';
import type { Block, Program } from '../../tape/tape.ts';
import type { CassetteDeck } from '../../zx81/cassette-deck.ts';
import type { Machine } from '../../zx81/machine.ts';
import type { Memory } from '../../zx81/memory.ts';
import type { Peripheral } from '../../zx81/peripheral.ts';
import { ROM_ADDRESS } from '../rom.ts';
import { checkShape } from '../state-file.ts';

// A loader is known by reading the port far more often than a keyboard scan or a sound does, with the display off.
// Each read earns this many T-states of credit, and time uses it up.
const CREDIT_FOR_A_READ = 160;
const CREDIT_OF_A_LISTENER = 50_000;
const MOST_CREDIT = 100_000;
/** How long the motor runs on after each read. */
const OVERRUN = 65_000;
/** LOAD ends in the gap after the last burst. */
const LAST_GAP = 10_000;

/** In the high byte of the name's address, for LOAD "". */
const ANY_NAME = 0x80;
const STACK_ROOM = 0x100;
const NONE = -1;

interface LoaderState {
  credit: number;
  lastRead: number;
  /** The motor is not to start by itself. */
  held: boolean;
  /** While LOAD is in progress: its stack, the address of the name it wants, and the block being played to it. */
  stack: number;
  nameAddress: number;
  block: number;
}

const IDLE: LoaderState = { credit: 0, lastRead: 0, held: false, stack: NONE, nameAddress: 0, block: NONE };

/** The name at `address`, which ends with an inverse character. */
export function nameAt(memory: Memory, address: number): Uint8Array {
  const codes = memory.peekBytes(address, LONGEST_NAME);
  codes[LONGEST_NAME - 1] |= INVERSE;
  return codes.slice(0, codes.findIndex((code) => code >= INVERSE) + 1);
}

export class Loader implements Peripheral {
  readonly name = 'loader';
  /** Called as each program has loaded, before it runs. Replays call them too. */
  readonly afterLoad: ((program: Program) => void)[] = [];
  /** Called as each LOAD begins. */
  onRequest: (() => void) | undefined = undefined;

  private readonly machine: Machine;
  private readonly deck: CassetteDeck;
  private readonly settings: { readonly realTime: boolean };
  private state = { ...IDLE };

  constructor(machine: Machine, deck: CassetteDeck, settings: { readonly realTime: boolean }) {
    this.machine = machine;
    this.deck = deck;
    this.settings = settings;
    machine.setTrap(ROM_ADDRESS.load, () => this.beginLoad());
    machine.setTrap(ROM_ADDRESS.restoreDisplayMode, () => this.endLoad());
  }

  get listening(): boolean {
    return this.state.credit - (this.machine.time - this.state.lastRead) >= CREDIT_OF_A_LISTENER;
  }

  input(port: number, value: number): number {
    const { state, machine } = this;
    if (port & 1 || machine.ula.nmiEnabled) return value;
    const { time } = machine;
    state.credit = Math.min(Math.max(state.credit - (time - state.lastRead), 0) + CREDIT_FOR_A_READ, MOST_CREDIT);
    state.lastRead = time;
    if (state.credit >= CREDIT_OF_A_LISTENER && !state.held) this.deck.playFor(OVERRUN);
    return value;
  }

  hold(): void {
    this.state.held = true;
  }

  /** Takes a LOAD that is in progress back to its start, since the tape has changed under it. */
  startAgain(): void {
    const { cpu } = this.machine;
    const { stack, nameAddress } = this.state;
    if (stack !== NONE && this.listening) {
      cpu.sp = stack;
      cpu.de = nameAddress;
      cpu.pc = ROM_ADDRESS.load;
      this.reset();
    }
    this.state.held = false;
  }

  reset(): void {
    this.state = { ...IDLE };
  }

  snapshot(): LoaderState {
    return { ...this.state };
  }

  restore(state: LoaderState): void {
    checkShape(state, IDLE, 'the loader');
    this.state = { ...state };
  }

  private beginLoad(): void {
    const { machine, deck } = this;
    const { cpu } = machine;
    // The ROM comes back here each time that it has heard only silence, or another name.
    if (this.state.stack !== NONE && this.listening) return;
    const block = this.findWanted();
    const program = deck.tape?.blocks[block];
    if (program?.kind === 'program') this.makeRoom(program);
    this.state = { ...IDLE, credit: MOST_CREDIT, lastRead: machine.time, stack: cpu.sp, nameAddress: cpu.de, block };
    if (program?.kind !== 'program') {
      // The ROM may yet make something of a signal that we could not.
      this.state.held = !deck.tape?.blocks.slice(deck.blockIndex).some(({ kind }) => kind === 'signal');
    } else if (this.settings.realTime) {
      if (program.nameIsGuessed) cpu.d |= ANY_NAME;
      deck.seek(deck.startOf(block));
      deck.playFor(OVERRUN);
    } else {
      machine.memory.pokeBytes(IMAGE_START, program.image);
      deck.seek(deck.startOf(block + 1));
      cpu.pc = ROM_ADDRESS.restoreDisplayMode;
      this.endLoad();
    }
    this.onRequest?.();
  }

  private endLoad(): void {
    const { deck } = this;
    const { stack, block } = this.state;
    if (stack === NONE) return;
    this.reset();
    const program = deck.tape?.blocks[block];
    if (program?.kind !== 'program' || deck.position < deck.startOf(block + 1) - LAST_GAP) return;
    if (!deck.latched) deck.stop();
    deck.seek(deck.startOf(block + 1));
    for (const listener of this.afterLoad) listener(program);
  }

  /** The index of the block that LOAD should get, or -1. */
  private findWanted(): number {
    const { cpu, memory } = this.machine;
    const blocks = this.deck.tape?.blocks ?? [];
    const head = this.deck.blockIndex;
    const find = (wanted: (program: Program) => boolean, mayRewind: boolean): number => {
      const matches = (block: Block): boolean => block.kind === 'program' && wanted(block);
      const ahead = blocks.findIndex((block, index) => index >= head && matches(block));
      return ahead === NONE && mayRewind ? blocks.findIndex(matches) : ahead;
    };
    // A person would rewind for a typed LOAD. A program that asks for its next part must not be given itself.
    const isTyped = memory.peekWord(SYSVAR.PPC) === COMMAND_LINE;
    if (cpu.d & ANY_NAME) return find(() => true, isTyped);
    const name = nameAt(memory, cpu.de);
    const named = find((program) => isSameName(program.name, name), true);
    return named === NONE ? find((program) => program.nameIsGuessed, isTyped) : named;
  }

  /** The ROM puts its stack below 32768 whatever the RAM. This does for a longer program what raising RAMTOP would. */
  private makeRoom({ image }: Program): void {
    const { cpu, memory, hardware } = this.machine;
    const end = IMAGE_START + image.length;
    const oldTop = memory.peekWord(SYSVAR.RAMTOP);
    if (hardware.ram < 32 || end + STACK_ROOM <= cpu.sp || oldTop <= cpu.sp) return;
    const top = end + STACK_ROOM > 0xc000 && hardware.ram > 32 ? 0xffff : 0xc000;
    if (top <= oldTop) return;
    memory.pokeBytes(cpu.sp + top - oldTop, memory.peekBytes(cpu.sp, oldTop - cpu.sp));
    memory.pokeWord(SYSVAR.ERR_SP, memory.peekWord(SYSVAR.ERR_SP) + top - oldTop);
    memory.pokeWord(SYSVAR.RAMTOP, top);
    cpu.sp += top - oldTop;
  }
}
