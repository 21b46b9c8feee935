// The part of the television's raster that a viewer sees, as RGBA.
import { RASTER_WIDTH } from '../zx81/television.ts';

export interface Picture {
  readonly width: number;
  readonly height: number;
  /** Four bytes to a pixel. The same buffer is filled again by the next call. */
  readonly rgba: Uint8ClampedArray<ArrayBuffer>;
}

/** Where the 256x192 dots of text start in the raster. */
const TEXT_LEFT = 110;
const TEXT_TOP = { 50: 56, 60: 32 } as const;

const NORMAL = 0xaa;
const BRIGHT = 0xff;

/** Colour numbers have a bit each for blue, red, green and bright. */
export const PALETTE = new Uint32Array(
  Uint8Array.from({ length: 16 * 4 }, (_, index) => {
    const colour = index >> 2;
    const channelBit = [2, 4, 1][index & 3];
    if (channelBit === undefined) return 0xff;
    return colour & channelBit ? (colour & 8 ? BRIGHT : NORMAL) : 0;
  }).buffer,
);

/** A window centred on the text. */
export class View implements Picture {
  readonly width: number;
  readonly height: number;
  readonly rgba: Uint8ClampedArray<ArrayBuffer>;
  private readonly pixels: Uint32Array;

  constructor(width: number, height: number) {
    this.width = width;
    this.height = height;
    this.rgba = new Uint8ClampedArray(width * height * 4);
    this.pixels = new Uint32Array(this.rgba.buffer);
  }

  paint(raster: Uint8Array, hz: 50 | 60): Picture {
    const { width, height, pixels } = this;
    const { left, top } = cornerOf(width, height, hz);
    for (let y = 0; y < height; y++) {
      // A tall window starts above a 60 Hz frame, and shows more of its first line of border.
      const from = Math.max(top + y, 1) * RASTER_WIDTH + left;
      const to = y * width;
      for (let x = 0; x < width; x++) pixels[to + x] = PALETTE[raster[from + x] & 15];
    }
    return this;
  }
}

export function cornerOf(width: number, height: number, hz: 50 | 60): { left: number; top: number } {
  return { left: TEXT_LEFT - ((width - 256) >> 1), top: TEXT_TOP[hz] - ((height - 192) >> 1) };
}

export const USUAL_SIZE = [320, 240] as const;
export const OVERSCAN_SIZE = [384, 288] as const;
