// The 8x5 membrane: a diode on each row, none on the keys.
import { KEY_MATRIX, type Key } from './keys.ts';

const PLACES = Object.fromEntries(
  KEY_MATRIX.flatMap((keys, row) => keys.map((key, column) => [key, { row, bit: 1 << column }])),
) as Record<Key, { row: number; bit: number }>;

export class Keyboard {
  /** For each half-row, a bit set for each key that is down. */
  readonly rows = new Uint8Array(8);
  ghosting = false;

  press(key: Key): void {
    this.rows[PLACES[key].row] |= PLACES[key].bit;
  }

  release(key: Key): void {
    this.rows[PLACES[key].row] &= ~PLACES[key].bit;
  }

  isDown(key: Key): boolean {
    return (this.rows[PLACES[key].row] & PLACES[key].bit) !== 0;
  }

  /** Bits 0-4 of the port, low for a key down in any row whose line is low in `addressHigh`. */
  read(addressHigh: number): number {
    let columns = 0;
    for (let row = 0; row < 8; row++) if ((addressHigh & (1 << row)) === 0) columns |= this.rows[row];
    return (this.ghosting ? this.withGhosts(columns) : columns) ^ 0x1f;
  }

  /** A column that is pulled low pulls every row with a key down on it, and so that row's other columns. */
  private withGhosts(columns: number): number {
    const joined = this.rows.reduce((all, row) => (row & columns ? all | row : all), columns);
    return joined === columns ? columns : this.withGhosts(joined);
  }
}
