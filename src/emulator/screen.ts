// The display file, read as text. The picture does not come from here, but from what the ULA draws.
import { NEWLINE, screenCharacter } from '../basic/characters.ts';
import { SYSVAR } from '../basic/system-variables.ts';
import type { Memory } from '../zx81/memory.ts';

export const SCREEN_ROWS = 24;
export const SCREEN_COLUMNS = 32;

/** 24 rows of 32 codes, short rows padded with spaces. */
export function readScreenCodes(memory: Memory): Uint8Array[] {
  let address = memory.peekWord(SYSVAR.D_FILE) + 1;
  return Array.from({ length: SCREEN_ROWS }, () => {
    const row = new Uint8Array(SCREEN_COLUMNS);
    for (let column = 0; column < SCREEN_COLUMNS && memory.peek(address) !== NEWLINE; column++) {
      row[column] = memory.peek(address++);
    }
    address++;
    return row;
  });
}

/** 24 lines, without their trailing spaces. */
export function readScreenLines(memory: Memory): string[] {
  return readScreenCodes(memory).map((row) => Array.from(row, screenCharacter).join('').trimEnd());
}
