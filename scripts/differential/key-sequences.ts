// Generated work in the editor: a program is put in, and then keys are pressed one at a time.
import { KEY_MATRIX } from '../../src/zx81/keys.ts';
import { BasicMaker } from './basic-maker.ts';
import { Dice } from './dice.ts';
import type { Session } from './sessions.ts';

/** With the K cursor these would give LOAD, SAVE, PAUSE and RAND, whose results hang on the clock. */
const TIMED_KEYS = ['J', 'S', 'M', 'T'];
const ALL_KEYS: readonly string[] = KEY_MATRIX.flat().filter((key) => key !== 'SHIFT');
const [EDIT, LEFT, DOWN, UP, RIGHT, GRAPHICS, RUBOUT, FUNCTION] = [...'1567890', 'NEWLINE'].map((key) => `^${key}`);

/** Spoils a line by dropping, doubling or changing one character. */
function mistype(dice: Dice, line: string): string {
  const units = line.match(/\{..\}|[A-Z]+\$?|./g) ?? [];
  const at = dice.between(0, units.length - 1);
  units[at] = dice.pick(['', `${units[at]} ${units[at]}`, dice.pick([...'"(),;$=+a1._', ' TO ', ' THEN ', ' AT '])]);
  return units.join('');
}

function keystrokes(dice: Dice): string[] {
  const repeated = (key: string, most: number): string[] => dice.several(1, most, () => key);
  const plain = (): string => dice.pick(ALL_KEYS.filter((key) => !TIMED_KEYS.includes(key)));
  return dice.weighted([
    [8, () => dice.several(1, 4, plain)],
    [4, () => [`^${dice.pick(ALL_KEYS)}`]],
    [4, () => dice.several(1, 3, () => `${dice.between(0, 9)}`)],
    [5, () => ['NEWLINE']],
    [4, () => [EDIT]],
    [4, () => repeated(dice.pick([LEFT, RIGHT, RIGHT]), 5)],
    [4, () => repeated(dice.pick([UP, DOWN]), 3)],
    [3, () => repeated(RUBOUT, 4)],
    [2, () => [FUNCTION, dice.oneIn(4) ? `^${dice.pick(ALL_KEYS)}` : dice.pick(ALL_KEYS)]],
    [2, () => [GRAPHICS, ...dice.several(1, 4, () => dice.pick(['', '^']) + plain()), GRAPHICS]],
    [1, () => ['^P', plain(), '^P']],
  ]);
}

/** One in four is for 1K. */
export function makeKeySequence(seed: number): Session {
  const dice = new Dice(seed + 1_000_000);
  const basic = new BasicMaker(dice);
  const ram = seed % 4 === 3 ? 1 : 16;
  const numbered = (): string =>
    `${dice.between(1, dice.pick([60, 9999]))} ${dice.oneIn(3) ? 'REM' : basic.statement()}`;
  const program = dice.several(0, dice.oneIn(5) ? 30 : 5, numbered);
  const action = (): string[] =>
    dice.weighted([
      [12, () => keystrokes(dice).map((key) => `!${key}`)],
      [3, () => [mistype(dice, numbered())]],
      [1, () => [`${dice.between(1, 60)}`]],
      [1, () => [`LIST ${dice.between(0, 9999)}`, '!NEWLINE']],
      [1, () => [`1 INPUT a${dice.pick(['', '$'])}`, 'RUN']],
      [dice.oneIn(4) ? 1 : 0, () => ['9999 GOTO 9999', '!BREAK GOTO 9999', '!BREAK CONT', '9999']],
    ]);
  return { ram, steps: [...(dice.oneIn(10) ? [] : ['FAST']), ...program, ...dice.several(4, 12, action).flat()] };
}
