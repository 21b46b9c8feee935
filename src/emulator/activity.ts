// Works out, once a tick, what the machine is doing: waiting at the prompt, interpreting BASIC, reading the keys.
// It goes by system variables, ports and one address, so it serves any ROM.
import { isDigit, NEWLINE, SPACE } from '../basic/characters.ts';
import { reportMeaning } from '../basic/reports.ts';
import { SYSVAR } from '../basic/system-variables.ts';
import type { Machine } from '../zx81/machine.ts';
import type { Peripheral } from '../zx81/peripheral.ts';
import { ROM_ADDRESS } from './rom.ts';
import { readScreenLines } from './screen.ts';

export type CursorMode = 'K' | 'L' | 'F' | 'G';

/** What the ROM prints in the corner when a program ends, such as 3/130. */
export interface Report {
  code: string;
  /** 0 for a direct command. */
  line: number;
  meaning: string;
}

const CURSOR = 127;
const LONGEST_EDIT_LINE = 0x4000;
/** The half-row with SPACE, which BASIC reads after each line whether or not the program wants a key. */
const BREAK_ROW = 0x7f;
const OTHER_ROWS_IN_A_SCAN = 7;
/** The longest that the editor is thought to be redrawing, rather than gone. */
const LONGEST_REDRAW_TICKS = 500;
/** No one step of the interpreter takes longer. */
const LONGEST_STEP_TICKS = 60;
/** A short tap can be over this long before the editor is seen to have taken it. */
const LONGEST_UPTAKE_TICKS = 2;

/** Longer than any ROM takes to reach its prompt. */
const LONGEST_BOOT_TICKS = 500;
const DEEPEST_DISPLAY_STACK = 20;

const SLOW_IN_FORCE = 0x80;
const INPUT_IN_PROGRESS = 0x20;
const LETTER_CURSOR = 0x04;
const MODE_CURSORS: Record<number, CursorMode> = { 1: 'F', 4: 'G' };

export class Activity implements Peripheral {
  readonly name = 'activity';
  /** The editor or INPUT waited for a key during the last tick. */
  waiting = false;
  /** The editor or INPUT has the keyboard, though it may be busy redrawing. */
  editing = false;
  /** PAUSE is waiting, which like the editor takes a key only after the last has been up for a while. */
  pausing = false;
  /** How many times the ROM has scanned the keyboard for its own use, which it does once a frame. */
  scans = 0;
  /** How many times a program has looked at the keys, or waited a frame for one in PAUSE. */
  polls = 0;

  private readonly machine: Machine;
  private sawKeyWait = false;
  private rowReads = 0;
  private frames = 0;
  private characterAddress = 0;
  private ticksSinceWaiting = 0;
  private ticksSinceStep = 0;
  private ticksSinceNewline = 1e6;
  private lineIsCommand = false;
  private bootTicksLeft = 0;

  constructor(machine: Machine) {
    this.machine = machine;
    machine.peripherals.push(this);
    // The loop is tight, so the trap is disarmed from its first pass until the next tick.
    machine.setTrap(ROM_ADDRESS.keyWait, () => {
      this.sawKeyWait = true;
      machine.traps.setArmed(ROM_ADDRESS.keyWait, false);
    });
  }

  input(port: number, value: number): number {
    // In SLOW the ROM's own scan is made with NMI off, and a program's with it on. PAUSE scans as in FAST.
    const byProgram = this.machine.ula.nmiEnabled || !this.isSlow;
    if ((port & 1) === 0 && port >> 8 !== BREAK_ROW && byProgram) this.rowReads++;
    return value;
  }

  reset(): void {
    this.leaveEditor();
    this.bootTicksLeft = LONGEST_BOOT_TICKS;
  }

  /** For when a program has been started from outside. */
  leaveEditor(): void {
    this.bootTicksLeft = 0;
    this.waiting = false;
    this.editing = false;
    this.sawKeyWait = false;
    this.frames = this.machine.memory.peekWord(SYSVAR.FRAMES);
    this.machine.traps.setArmed(ROM_ADDRESS.keyWait, true);
  }

  snapshot(): { editing: boolean; waiting: boolean } {
    return { editing: this.editing, waiting: this.waiting };
  }

  restore(state: Partial<Activity>): void {
    this.leaveEditor();
    this.editing = state.editing === true;
    this.waiting = state.waiting === true;
    this.lineIsCommand = true;
  }

  get booting(): boolean {
    return this.bootTicksLeft > 0;
  }

  /** The ROM has seen the keys up for long enough to take another. A tape can bring any value with it. */
  get debounced(): boolean {
    return this.machine.memory.peek(SYSVAR.DEBOUNCE) === 0;
  }

  /** BASIC is at work, so a key will not be noticed until it asks for one. */
  get interpreting(): boolean {
    return this.ticksSinceStep < LONGEST_STEP_TICKS;
  }

  /** BASIC is at work on a typed line, rather than on a line of the program. */
  get inCommand(): boolean {
    return this.interpreting && this.characterAddress >= this.machine.memory.peekWord(SYSVAR.D_FILE);
  }

  private get isSlow(): boolean {
    return (this.machine.memory.peek(SYSVAR.CDFLAG) & SLOW_IN_FORCE) !== 0;
  }

  get inInput(): boolean {
    return (this.machine.memory.peek(SYSVAR.FLAGX) & INPUT_IN_PROGRESS) !== 0;
  }

  tick(): void {
    const { memory, traps, keyboard } = this.machine;
    const frames = memory.peekWord(SYSVAR.FRAMES);
    const counted = (this.frames - frames) & 0x7fff;
    const scans = counted <= 2 ? counted : 0;
    this.frames = frames;
    this.scans += scans;

    const wasWaiting = this.waiting;
    // In FAST there are frames only while the ROM waits for a key, and it waits inside the display code.
    this.waiting = this.isSlow ? this.sawKeyWait : scans > 0 && this.willReturnToKeyWait();
    this.sawKeyWait = false;
    traps.setArmed(ROM_ADDRESS.keyWait, true);
    this.pausing = !this.isSlow && scans > 0 && !this.waiting;
    // The tick in which a wait ends still holds one of the editor's own scans.
    if (!this.waiting && !wasWaiting) this.polls += Math.ceil(this.rowReads / OTHER_ROWS_IN_A_SCAN);
    this.rowReads = 0;

    const characterAddress = memory.peekWord(SYSVAR.CH_ADD);
    this.ticksSinceStep = characterAddress === this.characterAddress ? Math.min(this.ticksSinceStep + 1, 1e6) : 0;
    this.characterAddress = characterAddress;

    this.bootTicksLeft = this.waiting ? 0 : Math.max(this.bootTicksLeft - 1, 0);
    this.ticksSinceWaiting = this.waiting ? 0 : Math.min(this.ticksSinceWaiting + 1, 1e6);
    const entering = keyboard.isDown('NEWLINE') && !keyboard.isDown('SHIFT');
    this.ticksSinceNewline = entering ? 0 : Math.min(this.ticksSinceNewline + 1, 1e6);
    const commandEntered = this.lineIsCommand && this.ticksSinceNewline <= LONGEST_UPTAKE_TICKS;
    const wasEditing = this.editing;
    if (this.waiting) this.editing = true;
    else if (this.ticksSinceWaiting > LONGEST_REDRAW_TICKS || commandEntered) this.editing = false;
    if (commandEntered && this.waiting && !this.inInput && this.report) {
      this.lineIsCommand = false;
      // It was over between two ticks that both saw a wait. It gets this one, so that its report is news at the next.
      if (wasEditing) this.editing = this.waiting = false;
    }
    if (this.waiting && !keyboard.isDown('NEWLINE')) this.lineIsCommand = this.inInput || this.startsWithCommand();
  }

  private willReturnToKeyWait(): boolean {
    const { cpu, memory } = this.machine;
    for (let depth = 0; depth < DEEPEST_DISPLAY_STACK; depth += 2) {
      if (memory.peekWord(cpu.sp + depth) === ROM_ADDRESS.keyWait) return true;
    }
    return false;
  }

  private startsWithCommand(): boolean {
    const { memory } = this.machine;
    const start = memory.peekWord(SYSVAR.E_LINE);
    for (let address = start; address < start + 32; address++) {
      const code = memory.peek(address);
      if (code !== SPACE && code !== CURSOR) return code !== NEWLINE && !isDigit(code);
    }
    return false;
  }

  get cursorMode(): CursorMode | undefined {
    if (!this.editing) return undefined;
    const { memory } = this.machine;
    return MODE_CURSORS[memory.peek(SYSVAR.MODE)] ?? (memory.peek(SYSVAR.FLAGS) & LETTER_CURSOR ? 'L' : 'K');
  }

  /** The codes of the line being edited, on each side of the cursor. */
  editLine(): { before: number[]; after: number[] } {
    const { memory } = this.machine;
    const start = memory.peekWord(SYSVAR.E_LINE);
    const codes: number[] = [];
    while (codes.length < LONGEST_EDIT_LINE && memory.peek(start + codes.length) !== NEWLINE) {
      codes.push(memory.peek(start + codes.length));
    }
    const cursor = codes.indexOf(CURSOR);
    return { before: codes.slice(0, Math.max(cursor, 0)), after: cursor < 0 ? [] : codes.slice(cursor + 1) };
  }

  /** The report now on the screen. */
  get report(): Report | undefined {
    if (!this.editing) return undefined;
    const { before, after } = this.editLine();
    if (before.length + after.length > 0) return undefined;
    const lastLine = readScreenLines(this.machine.memory).findLast((line) => line !== '');
    const match = /^([0-9A-Z])\/(\d{1,5})$/.exec(lastLine ?? '');
    return match ? { code: match[1], line: Number(match[2]), meaning: reportMeaning(match[1]) } : undefined;
  }
}
