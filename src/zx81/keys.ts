// The forty keys: where each lies in the matrix and on the case, and the codes that its legends stand for.

/** One half-row for each address line from A8 to A15, each from data bit 0 to bit 4. */
export const KEY_MATRIX = [
  ['SHIFT', 'Z', 'X', 'C', 'V'],
  ['A', 'S', 'D', 'F', 'G'],
  ['Q', 'W', 'E', 'R', 'T'],
  ['1', '2', '3', '4', '5'],
  ['0', '9', '8', '7', '6'],
  ['P', 'O', 'I', 'U', 'Y'],
  ['NEWLINE', 'L', 'K', 'J', 'H'],
  ['SPACE', '.', 'M', 'N', 'B'],
] as const;

export type Key = (typeof KEY_MATRIX)[number][number];

/** The four rows as they lie on the case, top first. */
export const KEY_ROWS: readonly (readonly Key[])[] = [3, 2, 1, 0].map((left) => [
  ...KEY_MATRIX[left],
  ...[...KEY_MATRIX[7 - left]].reverse(),
]);

/** Codes of the keys that edit rather than type. */
export const EDITING_CODES = {
  up: 112,
  down: 113,
  left: 114,
  right: 115,
  graphics: 116,
  edit: 117,
  newline: 118,
  rubout: 119,
  function: 121,
} as const;

/** The ZX81 code that a key gives in each mode, where it gives one. */
export interface Legends {
  /** With the L cursor. */
  plain?: number;
  /** With the K cursor. */
  keyword?: number;
  shifted?: number;
  /** With the F cursor. */
  function?: number;
  /** Shifted, with the G cursor. */
  graphic?: number;
}

function digit(value: number, shifted: number, graphic?: number): Legends {
  return { plain: 28 + value, shifted, graphic };
}

function letter(name: string, shifted: number, graphic: number, functionCode?: number): Legends {
  const plain = 38 + name.charCodeAt(0) - 65;
  return { plain, keyword: plain + 192, shifted, graphic, function: functionCode };
}

export const KEY_LEGENDS: Readonly<Record<Key, Legends>> = {
  1: digit(1, EDITING_CODES.edit, 1),
  2: digit(2, 218, 2),
  3: digit(3, 222, 135),
  4: digit(4, 223, 4),
  5: digit(5, EDITING_CODES.left, 5),
  6: digit(6, EDITING_CODES.down, 131),
  7: digit(7, EDITING_CODES.up, 3),
  8: digit(8, EDITING_CODES.right, 133),
  9: digit(9, EDITING_CODES.graphics),
  0: digit(0, EDITING_CODES.rubout),
  Q: letter('Q', 192, 129, 199),
  W: letter('W', 217, 130, 200),
  E: letter('E', 224, 7, 201),
  R: letter('R', 219, 132, 207),
  T: letter('T', 221, 6, 64),
  Y: letter('Y', 220, 134, 213),
  U: letter('U', 13, 141, 214),
  I: letter('I', 16, 144, 196),
  O: letter('O', 17, 145, 211),
  P: letter('P', 11, 139, 194),
  A: letter('A', 227, 8, 202),
  S: letter('S', 225, 10, 203),
  D: letter('D', 228, 9, 204),
  F: letter('F', 229, 138, 209),
  G: letter('G', 226, 137, 210),
  H: letter('H', 216, 136, 208),
  J: letter('J', 22, 150, 197),
  K: letter('K', 21, 149, 198),
  L: letter('L', 20, 148, 212),
  NEWLINE: { plain: EDITING_CODES.newline, shifted: EDITING_CODES.function },
  SHIFT: {},
  Z: letter('Z', 14, 142, 205),
  X: letter('X', 25, 153, 206),
  C: letter('C', 15, 143, 193),
  V: letter('V', 24, 152),
  B: letter('B', 23, 151, 65),
  N: letter('N', 19, 147, 215),
  M: letter('M', 18, 146, 66),
  '.': { plain: 27, shifted: 26, graphic: 154 },
  SPACE: { plain: 0, shifted: 12, graphic: 140 },
};

export function isKey(name: string): name is Key {
  return Object.hasOwn(KEY_LEGENDS, name);
}
