// One frame of the television: a colour number for each dot, from the start of line sync and the end of frame sync.

/** These also set how long the television waits for a late line, and for a late frame. */
export const RASTER_WIDTH = 456;
export const RASTER_HEIGHT = 365;
export const BLACK = 0;
export const WHITE = 15;
/** In place of a row's colour, once something has been drawn on it. */
export const MIXED = 0xff;

/** For four dots, a byte of ones under each that is ink; leftmost lowest. */
const INK_MASKS = Int32Array.from({ length: 16 }, (_, dots) =>
  [3, 2, 1, 0].reduce((mask, bit, place) => (dots & (1 << bit) ? mask | (0xff << (8 * place)) : mask), 0),
);
/** Eight dots in black and white as the bytes of one float, which is the widest store there is. */
export const PLAIN_DOTS = new Float64Array(
  Uint8Array.from({ length: 256 * 8 }, (_, dot) => ((dot >> 3) & (0x80 >> (dot & 7)) ? BLACK : WHITE)).buffer,
);

export class Raster {
  readonly dots = new Uint8Array(RASTER_WIDTH * RASTER_HEIGHT);
  readonly view = new DataView(this.dots.buffer);
  /** The one colour of each row, or MIXED. Most rows of most frames are empty, and this lets them be passed over. */
  readonly rowColours = new Uint8Array(RASTER_HEIGHT);

  /** Fills each run of rows that are not of that colour already. */
  clear(colour: number): void {
    const { dots, rowColours } = this;
    for (let row = 0; row < RASTER_HEIGHT; row++) {
      const first = row;
      while (row < RASTER_HEIGHT && rowColours[row] !== colour) rowColours[row++] = colour;
      if (row > first) dots.fill(colour, first * RASTER_WIDTH, row * RASTER_WIDTH);
    }
  }

  set(dots: Uint8Array): void {
    this.dots.set(dots);
    this.rowColours.fill(MIXED);
  }

  fill(row: number, from: number, to: number, colour: number): void {
    this.rowColours[row] = MIXED;
    this.dots.fill(colour, row * RASTER_WIDTH + from, row * RASTER_WIDTH + to);
  }

  /** Eight dots, bit 7 first, black for 1. */
  drawPlain(row: number, column: number, dots: number): void {
    this.rowColours[row] = MIXED;
    this.view.setFloat64(row * RASTER_WIDTH + column, PLAIN_DOTS[dots], true);
  }

  /** The same, with paper in the high four bits of `colours` and ink in the low four. */
  drawColoured(row: number, column: number, dots: number, colours: number): void {
    const place = row * RASTER_WIDTH + column;
    const paper = (colours >> 4) * 0x01010101;
    const toInk = paper ^ ((colours & 15) * 0x01010101);
    this.rowColours[row] = MIXED;
    this.view.setInt32(place, paper ^ (toInk & INK_MASKS[dots >> 4]), true);
    this.view.setInt32(place + 4, paper ^ (toInk & INK_MASKS[dots & 15]), true);
  }
}
