// Reads what the browser really shows on the television.
import { decode } from 'fast-png';
import type { Page } from 'playwright-core';

/** The glass as 240 rows of 320 dots, '#' for dark and '.' for light, from a screenshot. */
export async function dotsOnGlass(page: Page): Promise<string[]> {
  const clip = await page.locator('zx81-screen').first().boundingBox();
  const { width, height, data, channels } = decode(await page.screenshot({ clip }));
  const isDark = (x: number, y: number) =>
    data[(Math.floor(((y + 0.5) * height) / 240) * width + Math.floor(((x + 0.5) * width) / 320)) * channels + 1] < 110;
  return Array.from({ length: 240 }, (_, y) =>
    Array.from({ length: 320 }, (_, x) => (isDark(x, y) ? '#' : '.')).join(''),
  );
}

/** The share of a block of character cells that is dark. */
export function darkness(dots: string[], row: number, column: number, rows = 1, columns = 1): number {
  const block = dots
    .slice(24 + row * 8, 24 + (row + rows) * 8)
    .map((line) => line.substr(32 + column * 8, columns * 8));
  return block.join('').replaceAll('.', '').length / (rows * columns * 64);
}

/** One character cell, from the canvas's own pixels. */
export function cellOnCanvas(page: Page, row: number, column: number): Promise<string[]> {
  return page.locator('zx81-screen canvas').evaluate(
    (canvas, [left, top]) => {
      const scale = canvas.width / 320;
      const { data } = canvas.getContext('2d').getImageData(left * scale, top * scale, 8 * scale, 8 * scale);
      const dot = (x, y) => {
        const shades = new Set();
        for (let i = 0; i < scale * scale; i++) {
          shades.add(data[((y * scale + Math.floor(i / scale)) * 8 * scale + x * scale + (i % scale)) * 4]);
        }
        return shades.size > 1 ? '?' : ({ 0: '#', 255: '.' }[[...shades][0]] ?? '?');
      };
      return Array.from({ length: 8 }, (_, y) => Array.from({ length: 8 }, (_, x) => dot(x, y)).join(''));
    },
    [32 + column * 8, 24 + row * 8],
  );
}

export const K_CURSOR = [
  '########',
  '#.###.##',
  '#.##.###',
  '#...####',
  '#.##.###',
  '#.###.##',
  '#.####.#',
  '########',
];
