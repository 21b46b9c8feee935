// Which keys give which code.
import { INVERSE, isCommand } from '../../basic/characters.ts';
import { EDITING_CODES, KEY_LEGENDS, type Key, type Legends } from '../../zx81/keys.ts';
import type { CursorMode } from '../activity.ts';

/** A key, with or without SHIFT. */
export interface Chord {
  key: Key;
  shift: boolean;
}

function keysBy(legend: keyof Legends, shift: boolean): [number, Chord][] {
  return Object.entries(KEY_LEGENDS).flatMap(([key, legends]): [number, Chord][] => {
    const code = legends[legend];
    return code === undefined ? [] : [[code, { key: key as Key, shift }]];
  });
}

const PLAIN = keysBy('plain', false);
const DIRECT = new Map([...PLAIN, ...keysBy('keyword', false), ...keysBy('shifted', true)]);
const FUNCTIONS = new Map(keysBy('function', false));
const GRAPHICS = new Map([
  ...PLAIN.map(([code, chord]): [number, Chord] => [code + INVERSE, chord]),
  ...keysBy('graphic', true),
]);

/** The one chord that gives `code` with the K or L cursor, if there is one. */
export function directChord(code: number): Chord | undefined {
  return DIRECT.get(code);
}

const FUNCTION_KEY = DIRECT.get(EDITING_CODES.function) as Chord;
const GRAPHICS_KEY = DIRECT.get(EDITING_CODES.graphics) as Chord;

/** The chords that type `codes` from the K or L cursor. A command comes out right only where the cursor is K. */
export function chordsFor(codes: readonly number[]): Chord[] {
  const isGraphic = (code: number): boolean => GRAPHICS.has(code) && !isCommand(code);
  return codes.flatMap((code, index): Chord[] => {
    const direct = DIRECT.get(code);
    if (direct) return [direct];
    const inFunctionMode = FUNCTIONS.get(code);
    if (inFunctionMode) return [FUNCTION_KEY, inFunctionMode];
    const graphic = GRAPHICS.get(code);
    if (!graphic) return [];
    return [
      ...(isGraphic(codes[index - 1]) ? [] : [GRAPHICS_KEY]),
      graphic,
      ...(isGraphic(codes[index + 1]) ? [] : [GRAPHICS_KEY]),
    ];
  });
}

/** With the F and G cursors, keys mean what the machine says they mean. */
export function takesSpelling(mode: CursorMode | undefined): boolean {
  return mode === 'K' || mode === 'L';
}
