// Judges what a tape showed against the screen that was expected of it.
import type { Outcome } from './play.ts';
import type { CorpusTape, Dots } from './tapes.ts';

/** With these the display file does not say what is seen. */
const PICTURE_NEEDS = ['wrx', 'udg', 'pseudo-hires', 'chroma', 'qs-chr'];

export type Verdict = 'same' | 'differs' | '';

export function isJudgedByPicture(tape: CorpusTape): boolean {
  return tape.needs.some((need) => PICTURE_NEEDS.includes(need));
}

export function judge(tape: CorpusTape, outcome: Outcome | undefined): Verdict {
  const { expected } = tape;
  if (!expected || !outcome) return '';
  const same = isJudgedByPicture(tape)
    ? contains(outcome.idle, expected.picture)
    : Buffer.compare(outcome.codes, expected.codes) === 0;
  return same ? 'same' : 'differs';
}

/** Whether `part` lies somewhere in `whole`, dot for dot, with each of its colours standing for one of the other's. */
export function contains(whole: Dots, part: Dots): boolean {
  for (let top = 0; top <= whole.height - part.height; top++) {
    for (let left = 0; left <= whole.width - part.width; left++) if (liesAt(whole, part, left, top)) return true;
  }
  return false;
}

const BRIGHT_BLACK = 8;
/** A prime: stepping by it visits every dot, and soon comes to one that differs. */
const STRIDE = 7919;

function liesAt(whole: Dots, part: Dots, left: number, top: number): boolean {
  const toWhole = new Int16Array(256).fill(-1);
  const toPart = new Int16Array(16).fill(-1);
  const { length } = part.colours;
  for (let count = 0, dot = 0; count < length; count++, dot = (dot + STRIDE) % length) {
    const colour = whole.colours[(top + Math.floor(dot / part.width)) * whole.width + left + (dot % part.width)];
    const ours = colour === BRIGHT_BLACK ? 0 : colour;
    const theirs = part.colours[dot];
    if (toWhole[theirs] < 0 && toPart[ours] < 0) {
      toWhole[theirs] = ours;
      toPart[ours] = theirs;
    } else if (toWhole[theirs] !== ours) return false;
  }
  return true;
}
