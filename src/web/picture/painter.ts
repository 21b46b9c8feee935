// What the television asks of a way of drawing, and the choice between the two that there are.
import { createSharpPainter } from './sharp-painter.ts';

export type Look = 'sharp' | 'television';

/** Draws pictures of one size on a canvas of its own. */
export interface Painter {
  readonly canvas: HTMLCanvasElement;
  /** Fits the canvas to a place this many device pixels wide. */
  resize(devicePixels: number): void;
  /** Draws the image that the painter was made for, as it now is. */
  paint(): void;
  destroy(): void;
}

/** Sharp pixels need no WebGL. The television look is a shader, and gives way to sharp pixels where there is none. */
export async function createPainter(look: Look, image: ImageData): Promise<{ painter: Painter; look: Look }> {
  if (look === 'television') {
    const painter = await (await import('./tube-painter.ts')).createTubePainter(image);
    if (painter) return { painter, look };
  }
  return { painter: await createSharpPainter(image), look: 'sharp' };
}
