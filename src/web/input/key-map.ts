// Which ZX81 key each arrow and button presses.
import type { Game } from '../../emulator/games.ts';
import type { Key } from '../../zx81/keys.ts';

export const CONTROLS = ['up', 'down', 'left', 'right', 'a', 'b', 'start'] as const;
export type Control = (typeof CONTROLS)[number];
export type KeyMap = Record<Control, Key>;

/** Most games use the keys that have arrows printed on them, and 0 to fire. */
export const CURSOR_KEYS: KeyMap = { up: '7', down: '6', left: '5', right: '8', a: '0', b: '9', start: 'NEWLINE' };

export const CONTROL_NAMES: Record<Control, string> = {
  up: 'Up',
  down: 'Down',
  left: 'Left',
  right: 'Right',
  a: 'Button A',
  b: 'Button B',
  start: 'Start',
};

const CONTROL_FOR_LABEL: Record<string, Control | undefined> = {
  Left: 'left',
  Right: 'right',
  Forward: 'up',
  Yes: 'a',
  No: 'b',
};

/** The map to use until the user makes their own: the cursor keys, changed where a bundled game names others. */
export function usualKeyMap(game: Game | undefined): KeyMap {
  const keyMap = { ...CURSOR_KEYS };
  for (const { key, label } of game?.pad.flat() ?? []) {
    const control = CONTROL_FOR_LABEL[label];
    if (control) keyMap[control] = key;
  }
  return keyMap;
}
