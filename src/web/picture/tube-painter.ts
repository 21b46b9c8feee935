// The television look: a PixiJS mesh whose shader bends, softens and lines the picture as a cathode-ray tube does.
import { BufferImageSource, Geometry, Mesh, Shader, WebGLRenderer } from 'pixi.js';
import 'pixi.js/mesh';
import 'pixi.js/unsafe-eval';
import type { Painter } from './painter.ts';
import { rendererOptions } from './pixi-setup.ts';

const WIDEST_CANVAS = 1920;

const vertex = `
  attribute vec2 aPosition;
  varying vec2 vPlace;
  void main() {
    vPlace = vec2(aPosition.x, -aPosition.y);
    gl_Position = vec4(aPosition, 0.0, 1.0);
  }`;

const fragment = `
  precision highp float;
  varying vec2 vPlace;
  uniform sampler2D uPicture;
  uniform vec2 uSize;
  uniform float uLineDepth;

  vec3 signal(float x, float y) { return texture2D(uPicture, vec2(x, y) / uSize).rgb; }

  void main() {
    vec2 bent = vPlace * (0.985 + 0.035 * vPlace.yx * vPlace.yx);
    vec2 spot = (bent * 0.5 + 0.5) * uSize;
    float row = floor(spot.y) + 0.5;
    float offLine = spot.y - row;
    float y = row + 4.0 * offLine * offLine * offLine;

    // The aerial lead smears each edge to the right, and the glass spreads a little of the light.
    vec3 light = 0.55 * signal(spot.x + 0.1, y) + 0.33 * signal(spot.x - 0.25, y) + 0.04 * signal(spot.x - 2.5, y);
    light += 0.04 * (signal(spot.x + 1.0, spot.y + 1.0) + signal(spot.x - 1.0, spot.y - 1.0));

    light *= 1.0 - uLineDepth * (0.5 - 0.5 * cos(6.2832 * offLine));
    light *= 1.0 - 0.11 * dot(vPlace, vPlace);
    vec2 inside = smoothstep(0.0, 0.008, 1.0 - abs(bent));
    gl_FragColor = vec4((light * vec3(0.97, 1.02, 1.06) + 0.03) * inside.x * inside.y, 1.0);
  }`;

/** Gives nothing where the browser has no WebGL. */
export async function createTubePainter(image: ImageData): Promise<Painter | undefined> {
  const { width, height } = image;
  const canvas = document.createElement('canvas');
  const context = canvas.getContext('webgl2', { alpha: false, antialias: false, stencil: true });
  if (!context) return undefined;
  const renderer = new WebGLRenderer();
  await renderer.init({ ...rendererOptions, canvas, context, width, height });

  const resource = new Uint8Array(image.data.buffer);
  const source = new BufferImageSource({ resource, width, height, format: 'rgba8unorm', scaleMode: 'linear' });
  const shader = Shader.from({
    gl: { vertex, fragment },
    resources: {
      uPicture: source,
      tube: { uSize: { value: [width, height], type: 'vec2<f32>' }, uLineDepth: { value: 0, type: 'f32' } },
    },
  });
  const geometry = new Geometry({ attributes: { aPosition: [-1, -1, 3, -1, -1, 3] } });
  const scene = { container: new Mesh({ geometry, shader }), clear: false };

  return {
    canvas,
    resize(devicePixels: number): void {
      const scale = Math.min(Math.max(devicePixels, width), WIDEST_CANVAS) / width;
      // Scan lines beat against the host's pixels unless each has a few of them to itself.
      shader.resources.tube.uniforms.uLineDepth = Math.min(Math.max((scale - 1.5) * 0.2, 0), 0.3);
      renderer.resize(Math.round(width * scale), Math.round(height * scale));
    },
    paint(): void {
      source.update();
      renderer.render(scene);
    },
    destroy(): void {
      shader.destroy();
      renderer.destroy();
      source.destroy();
    },
  };
}
