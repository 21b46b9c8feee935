// The screen's text as a screen reader should have it.
import { NEWLINE, screenCharacter } from '../../basic/characters.ts';
import { SYSVAR } from '../../basic/system-variables.ts';
import type { Emulator } from '../../emulator/emulator.ts';
import { SCREEN_COLUMNS, SCREEN_ROWS } from '../../emulator/screen.ts';

/** Spoken one by one, block graphics would drown the words. */
const SPOKEN = Array.from({ length: 256 }, (_, code) => screenCharacter(code).replace(/[^ -~£]/, ' '));

export class SpokenText {
  private readonly characters: string[] = new Array(SCREEN_ROWS * SCREEN_COLUMNS).fill(' ');

  /** Reads the display file, allocating nothing, and returns whether its words have changed. */
  update({ machine: { memory } }: Emulator): boolean {
    let changed = false;
    let address = memory.peekWord(SYSVAR.D_FILE);
    for (let index = 0; index < this.characters.length; index++) {
      if (index % SCREEN_COLUMNS === 0) address++;
      const character = memory.peek(address) === NEWLINE ? ' ' : SPOKEN[memory.peek(address++)];
      changed ||= character !== this.characters[index];
      this.characters[index] = character;
    }
    return changed;
  }

  /** Those that are not blank. */
  get lines(): string[] {
    return Array.from({ length: SCREEN_ROWS }, (_, row) =>
      this.characters
        .slice(row * SCREEN_COLUMNS, (row + 1) * SCREEN_COLUMNS)
        .join('')
        .trimEnd(),
    ).filter(Boolean);
  }
}
