// How long `zx81 run` lets the machine go on, and which screen it keeps.
import type { Emulator } from '../../emulator/emulator.ts';
import type { Picture } from '../../emulator/picture.ts';
import { finishTransfer } from './cassette.ts';

const STEP_SECONDS = 0.02;
/** With no limit given: how long a program runs after the last key, and how long `--until` waits. */
export const USUAL_SECONDS = 10;
export const UNTIL_SECONDS = 120;
/** A command takes this long to clear away the listing in which its own text may stand. */
const CLEARING_SECONDS = 0.3;
const STILL_SECONDS = 0.5;
const LONGEST_SETTLING_SECONDS = 2;

export interface Screen {
  text: string;
  codes: Uint8Array[];
  picture: Picture;
}

export function screenOf(emulator: Emulator): Screen {
  const { width, height, rgba } = emulator.picture();
  return { text: emulator.screenText(), codes: emulator.screenCodes(), picture: { width, height, rgba: rgba.slice() } };
}

/** Steps until `done` or the deadline, and says whether it was done. */
function stepUntil(emulator: Emulator, deadline: number, done: () => boolean): boolean {
  while (!done()) {
    const left = deadline - emulator.seconds;
    if (left < 1e-6) return false;
    emulator.run(Math.min(left, STEP_SECONDS));
  }
  return true;
}

export function runFor(emulator: Emulator, seconds: number): Screen {
  stepUntil(emulator, emulator.seconds + seconds, () => false);
  return screenOf(emulator);
}

/** Until everything is typed, and then until the machine waits at its prompt or has had its usual time. */
export function runToRest(emulator: Emulator): Screen {
  stepUntil(emulator, Number.POSITIVE_INFINITY, () => !emulator.typing);
  runFor(emulator, CLEARING_SECONDS);
  const rest = (): boolean => stepUntil(emulator, emulator.seconds + USUAL_SECONDS, () => emulator.activity.waiting);
  const rested = rest() || (finishTransfer(emulator) && rest());
  return runFor(emulator, rested ? STILL_SECONDS : 0);
}

/** The screen once `text` is on it and what was being printed with it is there too; undefined if it never came. */
export function runUntilText(emulator: Emulator, text: string, seconds: number): Screen | undefined {
  let notBefore = 0;
  const seen = stepUntil(emulator, emulator.seconds + seconds, () => {
    const isEcho = emulator.typing && emulator.atPrompt && !emulator.report && !emulator.activity.inInput;
    if (isEcho) notBefore = emulator.seconds + CLEARING_SECONDS;
    return emulator.seconds >= notBefore && emulator.screenText().includes(text);
  });
  if (!seen) return undefined;

  let screen = screenOf(emulator);
  let changedAt = emulator.seconds;
  stepUntil(emulator, changedAt + LONGEST_SETTLING_SECONDS, () => {
    const next = screenOf(emulator);
    if (!next.text.includes(text)) return true;
    if (next.text !== screen.text) changedAt = emulator.seconds;
    screen = next;
    return emulator.seconds - changedAt >= STILL_SECONDS;
  });
  return screen;
}
