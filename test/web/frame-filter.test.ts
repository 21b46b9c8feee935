import { describe, expect, it } from 'vitest';
import { FrameFilter } from '../../src/web/picture/frame-filter.ts';

const SIZE = 400;

/** The times at which the drawn picture changes, for `shade(frame, byte)` at 50 frames a second. */
function drawnAt(calm: boolean, frames: number, shade: (frame: number, byte: number) => number) {
  const picture = new Uint8ClampedArray(SIZE).fill(255);
  const filter = new FrameFilter(new Uint8ClampedArray(SIZE));
  filter.offer(picture, 0, false);
  const times: number[] = [];
  for (let frame = 0; frame < frames; frame++) {
    picture.set(picture.map((_, byte) => shade(frame, byte)));
    if (filter.offer(picture, frame * 20, calm)) times.push(frame * 20);
  }
  return times;
}

describe('FrameFilter', () => {
  const stripes = (frame: number) => frame % 200;

  it('draws every change, and a still picture only once', () => {
    expect(drawnAt(false, 10, stripes)).toHaveLength(10);
    expect(drawnAt(false, 10, () => 255)).toEqual([]);
  });

  describe('for reduced motion', () => {
    it('shows loading stripes as a slide every two seconds', () => {
      expect(drawnAt(true, 250, stripes)).toEqual([2000, 4000]);
    });

    it('hides the blink that a key causes in FAST', () => {
      expect(drawnAt(true, 100, (frame) => (frame % 40 < 5 ? 0 : 255))).toEqual([]);
    });

    it('shows a new screen once it is steady', () => {
      expect(drawnAt(true, 50, () => 0)).toEqual([260]);
    });

    it('does not delay small changes', () => {
      expect(drawnAt(true, 3, (frame, byte) => (byte === 0 ? frame : 255))).toEqual([0, 20, 40]);
    });
  });
});
