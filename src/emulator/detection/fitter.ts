// Decides which hardware is on the machine: what the user chose, and for the rest, what the program is found to need.
// There is no trial run. A part goes on at the moment when the program first reaches for it.
import type { Snapshot, Tape } from '../../tape/tape.ts';
import { memberOf, wrongMember } from '../../zx81/add-ons/saved.ts';
import { completeHardware, DEFAULT_HARDWARE, type Hardware } from '../../zx81/hardware.ts';
import type { Machine } from '../../zx81/machine.ts';
import type { Peripheral } from '../../zx81/peripheral.ts';
import type { History } from '../history.ts';
import { BusWatcher } from './bus-watcher.ts';
import { applySnapshot } from './companions.ts';
import { cluesOn } from './file-clues.ts';
import { HighCodeWatcher } from './high-code-watcher.ts';
import { fitForPatterns } from './pattern-clues.ts';

/** Something that was fitted unasked. */
export interface Finding {
  setting: keyof Hardware;
  value: Hardware[keyof Hardware];
  /** A clause, such as "the program writes to 8-16K". */
  reason: string;
}

/** What the sources of clues need of the fitter. */
export interface Fitting {
  /** Whether the user has left this setting to detection. */
  isOpen(setting: keyof Hardware): boolean;
  /** Does nothing unless the setting is open. */
  fit<Setting extends keyof Hardware>(setting: Setting, value: Hardware[Setting], reason: string): void;
}

const SETTINGS = Object.keys(DEFAULT_HARDWARE) as (keyof Hardware)[];
const LONGEST_REASON = 200;

export class Fitter implements Peripheral, Fitting {
  readonly name = 'fitter';
  /** Since the last reset, oldest first. The list is replaced, never changed. */
  findings: readonly Finding[] = [];

  private readonly machine: Machine;
  private readonly history: History;
  private readonly detects: boolean;
  private readonly onFinding: (finding: Finding) => void;
  private readonly bus: BusWatcher;
  private readonly highCode: HighCodeWatcher;
  private nextChoices: Readonly<Partial<Hardware>> = {};
  /** The settings that were left to detection at the last reset. */
  private open: readonly (keyof Hardware)[] = [];

  constructor(machine: Machine, history: History, detects: boolean, onFinding: (finding: Finding) => void) {
    this.machine = machine;
    this.history = history;
    this.detects = detects;
    this.onFinding = onFinding;
    this.bus = new BusWatcher(machine, this);
    this.highCode = new HighCodeWatcher(machine, this);
    machine.peripherals.push(this);
    if (detects) machine.peripherals.push(this.bus);
  }

  /** The settings that detection must leave alone. New ones take effect at the next reset or load. */
  get choices(): Readonly<Partial<Hardware>> {
    return this.nextChoices;
  }

  set choices(choices: Partial<Hardware>) {
    completeHardware(choices);
    this.nextChoices = Object.fromEntries(Object.entries(choices).filter(([, value]) => value !== undefined));
  }

  /** The most RAM that a tape could be given, in kilobytes. */
  get mostRam(): number {
    return this.nextChoices.ram ?? (this.detects ? 48 : DEFAULT_HARDWARE.ram);
  }

  /** Goes back to the user's choices, and the usual for the rest. */
  refit(): void {
    this.open = SETTINGS.filter((setting) => this.detects && !(setting in this.nextChoices));
    this.machine.fit(completeHardware(this.nextChoices));
  }

  isOpen(setting: keyof Hardware): boolean {
    return this.open.includes(setting);
  }

  fit<Setting extends keyof Hardware>(setting: Setting, value: Hardware[Setting], reason: string): void {
    if (this.machine.hardware[setting] === value || !this.isOpen(setting)) return;
    const finding = { setting, value, reason };
    const others = this.findings.filter((each) => each.setting !== setting);
    this.findings = value === DEFAULT_HARDWARE[setting] ? others : [...others, finding];
    this.machine.fit({ [setting]: value });
    this.onFinding(finding);
  }

  /** Fits what a tape's files show that it needs. */
  examine(tape: Tape): void {
    const { ram, chroma, quicksilvaSound } = cluesOn(tape);
    if (ram && ram > this.machine.hardware.ram) this.fit('ram', ram, 'the program is too long for 16K');
    if (chroma) this.fit('chroma', true, "the program names Chroma's port");
    if (quicksilvaSound) this.bus.suspectQuicksilvaSound();
  }

  /** Fits the hardware on which a .z81 was made, and fills its add-ons' memory. */
  fitSnapshot(snapshot: Snapshot): void {
    // Its memory makes sense only on its own hardware, so that is fitted even with detection off.
    const { open } = this;
    this.open = SETTINGS.filter((setting) => !(setting in this.nextChoices));
    applySnapshot(snapshot, this.machine, this);
    this.open = open;
    this.map();
    this.history.mark();
  }

  /** Looks at where the patterns of the last tick came from. */
  tick(): void {
    const { hardware } = this.machine;
    fitForPatterns(this.machine, this);
    if (hardware !== this.machine.hardware) this.history.mark();
  }

  map(): void {
    this.highCode.update();
  }

  reset(): void {
    this.findings = [];
    this.machine.video.charactersDrawn.fill(0);
  }

  snapshot(): object {
    return { open: this.open, findings: this.findings };
  }

  restore(state: unknown): void {
    const open = memberOf(state, 'open');
    const findings = memberOf(state, 'findings');
    if (!Array.isArray(open)) throw wrongMember('open');
    if (!Array.isArray(findings) || findings.length > SETTINGS.length) throw wrongMember('findings');
    this.reset();
    this.open = SETTINGS.filter((setting) => open.includes(setting));
    this.findings = findings.map((saved) => this.savedFinding(saved));
    this.map();
  }

  private savedFinding(saved: unknown): Finding {
    const setting = SETTINGS.find((each) => each === memberOf(saved, 'setting'));
    const reason = memberOf(saved, 'reason');
    if (!setting || typeof reason !== 'string' || reason.length > LONGEST_REASON) throw wrongMember('findings');
    return { setting, value: this.machine.hardware[setting], reason };
  }
}
