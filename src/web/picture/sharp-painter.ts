// Sharp pixels, through PixiJS's canvas renderer.
import { CanvasRenderer, CanvasSource, Container, Sprite, Texture } from 'pixi.js';
import type { Painter } from './painter.ts';
import { rendererOptions } from './pixi-setup.ts';

const LARGEST_SCALE = 6;

/** Only shaders need eval or PixiJS's stand-in for it, and this renderer has none. */
class PlainRenderer extends CanvasRenderer {
  override _unsafeEvalCheck(): void {}
}

export async function createSharpPainter(image: ImageData): Promise<Painter> {
  const { width, height } = image;
  const source = Object.assign(document.createElement('canvas'), { width, height });
  const context = source.getContext('2d', { alpha: false }) as CanvasRenderingContext2D;
  const texture = new Texture({ source: new CanvasSource({ resource: source, scaleMode: 'nearest' }) });
  const sprite = new Sprite(texture);
  const scene = { container: new Container({ children: [sprite] }), clear: false };
  const canvas = document.createElement('canvas');
  const renderer = new PlainRenderer();
  await renderer.init({ ...rendererOptions, canvas, width, height });

  return {
    canvas,
    // A whole multiple keeps every pixel the same size; the browser smooths only the little that is left over.
    resize(devicePixels: number): void {
      const scale = Math.min(Math.max(Math.round(devicePixels / width + 0.25), 1), LARGEST_SCALE);
      sprite.scale.set(scale);
      renderer.resize(width * scale, height * scale);
    },
    paint(): void {
      context.putImageData(image, 0, 0);
      renderer.render(scene);
    },
    destroy(): void {
      texture.destroy(true);
      renderer.destroy();
    },
  };
}
