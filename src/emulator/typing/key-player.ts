// Plays presses onto the matrix at a pace that the machine can follow, so that none is lost. The ROM has no key
// buffer: it needs a key down for two scans and up for four, and is deaf while it redraws or computes.
import type { Keyboard } from '../../zx81/keyboard.ts';
import type { Key } from '../../zx81/keys.ts';
import type { Activity } from '../activity.ts';
import type { Chord } from './chords.ts';

/** One press by a person or a script. What it means is settled only when its turn comes. */
export interface Press {
  /** The chords that it stands for in the editor, and in a running program. */
  resolve(editing: boolean): Chord[];
  /** Still held by a person. */
  held: boolean;
  /** From a script, which would rather wait than have it missed. */
  patient: boolean;
}

interface Stroke extends Chord {
  press: Press;
  inEditor: boolean;
  ticks: number;
  scansAtStart: number;
  pollsAtStart: number;
  ticksSincePolled: number;
}

const SCANS_UP = 5;
const SCANS_DOWN = 3;
/** Programs often read a key once to see that it is there, and again to see what it is. */
const POLLS_DOWN = 3;
const TICKS_DOWN_AFTER_POLL = 6;
const SHORTEST_TAP_TICKS = 3;
/** A game with a display of its own can look like PAUSE, and never debounce. */
const LONGEST_DEBOUNCE_TICKS = 10;
/** How long a press waits for BASIC to ask for it. A program that PEEKs the last key never seems to. */
const PATIENCE_TICKS = 50;
const SCRIPT_PATIENCE_TICKS = 3000;
/** A player who presses faster than a game can read would otherwise get ever further ahead of it. */
const STALE_TICKS = 75;

export class KeyPlayer {
  /** SHIFT held by itself. */
  private shift = false;
  private readonly queue: Press[] = [];
  /** Ticks spent in programs that read the keys, and that count as each of a person's presses was made. */
  private playingTicks = 0;
  private readonly madeAt = new WeakMap<Press, number>();
  /** What remains of the press now being played. */
  private chords: Chord[] = [];
  private chordsPress: Press | undefined = undefined;
  private readonly strokes: Stroke[] = [];
  private scansAtRelease = 0;
  private pollsAtRelease = 0;
  private ticksSinceRelease = 0;
  /** Ticks for which the running program has gone on, not counting a typed command, for which keys always wait. */
  private ticksUnpolled = 0;
  private pollsAtPrompt = 0;

  private readonly keyboard: Keyboard;
  private readonly activity: Activity;

  constructor(keyboard: Keyboard, activity: Activity) {
    this.keyboard = keyboard;
    this.activity = activity;
  }

  /** Presses are waiting their turn. */
  get behind(): boolean {
    return this.queue.length > 0 || this.chords.length > 0;
  }

  get busy(): boolean {
    return this.behind || this.strokes.length > 0;
  }

  add(press: Press): void {
    if (press.held) {
      while (this.queue.length > 0 && this.isStale(this.queue[0])) this.queue.shift();
      this.madeAt.set(press, this.playingTicks);
    }
    this.queue.push(press);
    this.update();
  }

  /** Puts a chord down at once, and forgets whatever was waiting. */
  interrupt(press: Press, chord: Chord): void {
    this.clear();
    this.start(chord, press);
    this.update();
  }

  setShift(down: boolean): void {
    this.shift = down;
    this.update();
  }

  /** Lets go of a key that is down as a press of its own. */
  dropKey(key: Key): void {
    const index = this.strokes.findIndex((stroke) => stroke.key === key);
    if (index >= 0) this.strokes.splice(index, 1);
  }

  clear(): void {
    this.queue.length = 0;
    this.chords = [];
    this.strokes.length = 0;
    this.shift = false;
    this.noteRelease();
    this.keyboard.rows.fill(0);
  }

  tick(): void {
    const { activity, strokes } = this;
    if (activity.editing) this.pollsAtPrompt = activity.polls;
    else if (activity.polls !== this.pollsAtPrompt) this.playingTicks++;
    if (activity.editing) this.ticksUnpolled = 0;
    else if (!activity.inCommand) this.ticksUnpolled = Math.min(this.ticksUnpolled + 1, SCRIPT_PATIENCE_TICKS);
    this.ticksSinceRelease = Math.min(this.ticksSinceRelease + 1, SCRIPT_PATIENCE_TICKS);
    for (let index = 0; index < strokes.length; index++) {
      strokes[index].ticks++;
      if (activity.polls !== strokes[index].pollsAtStart) strokes[index].ticksSincePolled++;
    }
    if (this.busy) this.update();
  }

  /** Lets go of what has been seen, presses what can be, and sets the matrix. */
  update(): void {
    const { strokes, keyboard } = this;
    for (let index = strokes.length - 1; index >= 0; index--) {
      if (!this.isOver(strokes[index])) continue;
      strokes.splice(index, 1);
      this.noteRelease();
    }
    while (this.behind && this.isReadyFor(this.chords.length > 0 ? this.chordsPress : this.queue[0])) this.startNext();

    keyboard.rows.fill(0);
    if (this.shift && !strokes.some(isInEditor)) keyboard.press('SHIFT');
    for (let index = 0; index < strokes.length; index++) {
      keyboard.press(strokes[index].key);
      if (strokes[index].shift) keyboard.press('SHIFT');
    }
  }

  private isStale(press: Press): boolean {
    return !press.held && this.playingTicks - (this.madeAt.get(press) ?? this.playingTicks) > STALE_TICKS;
  }

  private noteRelease(): void {
    this.scansAtRelease = this.activity.scans;
    this.pollsAtRelease = this.activity.polls;
    this.ticksSinceRelease = 0;
  }

  private startNext(): void {
    if (this.chords.length === 0) {
      this.chordsPress = this.queue.shift();
      this.chords = this.chordsPress?.resolve(this.activity.editing) ?? [];
    }
    const chord = this.chords.shift();
    if (chord && this.chordsPress) this.start(chord, this.chordsPress);
  }

  private start(chord: Chord, press: Press): void {
    const { editing, scans, polls } = this.activity;
    const times = { ticks: 0, scansAtStart: scans, pollsAtStart: polls, ticksSincePolled: 0 };
    this.strokes.push({ ...chord, press, inEditor: editing, ...times });
  }

  private isReadyFor(press: Press | undefined): boolean {
    const { activity, strokes, ticksSinceRelease } = this;
    if (activity.editing) {
      const rested = activity.scans - this.scansAtRelease >= SCANS_UP || ticksSinceRelease >= PATIENCE_TICKS;
      return activity.waiting && rested && activity.debounced && strokes.length === 0;
    }
    // Keys that are really held may overlap, as games need. A tap that is being drawn out may not.
    if (activity.booting || !strokes.every(isReallyHeld)) return false;
    if (activity.pausing && !activity.debounced && ticksSinceRelease < LONGEST_DEBOUNCE_TICKS) return false;
    const polled = activity.polls !== this.pollsAtRelease;
    const hasPolled = activity.polls !== this.pollsAtPrompt;
    // Until it first looks at the keys, what seems a program may be a short command with the prompt to follow.
    const patience = press?.patient && activity.interpreting ? SCRIPT_PATIENCE_TICKS : PATIENCE_TICKS;
    if (!hasPolled && this.ticksUnpolled < patience) return false;
    if (press?.held && this.queue.length === 1) return ticksSinceRelease > 0 || strokes.length > 0;
    return (
      ticksSinceRelease >= SCANS_UP && (polled || !hasPolled || ticksSinceRelease >= patience || !activity.interpreting)
    );
  }

  private isOver(stroke: Stroke): boolean {
    const { activity } = this;
    if (stroke.inEditor) {
      // NEWLINE goes up as soon as it is taken, or the program that it starts would see it.
      if (!activity.editing) return true;
      if (stroke.press.held && !this.behind) return false;
      // The first scan counted may have come before the press, and the last may not have read the keys yet.
      if (stroke.ticks < SCANS_DOWN) return false;
      return activity.scans - stroke.scansAtStart >= SCANS_DOWN || stroke.ticks > SCANS_DOWN;
    }
    // A key that a program has used must not be typed into the prompt that follows.
    if (activity.editing) return true;
    if (stroke.press.held || stroke.ticks < SHORTEST_TAP_TICKS) return false;
    if (!activity.interpreting || stroke.ticks >= PATIENCE_TICKS) return true;
    return activity.polls - stroke.pollsAtStart >= POLLS_DOWN || stroke.ticksSincePolled >= TICKS_DOWN_AFTER_POLL;
  }
}

function isInEditor(stroke: Stroke): boolean {
  return stroke.inEditor;
}

function isReallyHeld(stroke: Stroke): boolean {
  return stroke.press.held && !stroke.inEditor;
}
