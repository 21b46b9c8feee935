// A roll of the ZX Printer's paper: rows of 256 dots, eight to a byte, leftmost highest.
import type { Peripheral } from '../peripheral.ts';
import { savedBytes } from './saved.ts';

export const PAPER_DOTS = 256;
export const ROW_BYTES = PAPER_DOTS / 8;
/** 4,000 lines of text. After that nothing more is kept until the paper is torn off. */
export const ROLL_ROWS = 32_000;

export class Paper implements Peripheral {
  readonly name = 'paper';
  /** The rows so far. Its bytes never change, so that snapshots can share them. */
  dots: Uint8Array = new Uint8Array(0);

  /** What `dots` is the start of, once a row has been added to it. */
  private roll: Uint8Array | undefined = undefined;

  get rows(): number {
    return this.dots.length / ROW_BYTES;
  }

  add(row: Uint8Array): void {
    if (this.rows === ROLL_ROWS) return;
    const length = this.dots.length + ROW_BYTES;
    if (!this.roll || this.roll.length < length) {
      this.roll = new Uint8Array(2 * length);
      this.roll.set(this.dots);
    }
    this.roll.set(row, this.dots.length);
    this.dots = this.roll.subarray(0, length);
  }

  tearOff(): void {
    this.restore({ dots: new Uint8Array(0) });
  }

  snapshot(): { dots: Uint8Array } {
    return { dots: this.dots };
  }

  restore(state: unknown): void {
    this.dots = savedBytes(state, 'dots', (length) => length % ROW_BYTES === 0 && length <= ROLL_ROWS * ROW_BYTES);
    this.roll = undefined;
  }
}
