// Where the television's beam is, on a picture of the whole raster.
import { html, svg, type TemplateResult } from 'lit';
import { ref } from 'lit/directives/ref.js';
import { MARK_COLOURS } from '../../emulator/debug/beam.ts';
import { formatCodeLine } from '../../emulator/debug/disassembly.ts';
import type { Debugging } from './debugging.ts';
import { displaySwitch } from './registers.ts';

const MARK_NAMES = { sync: 'Sync', nmi: 'Line sync with NMI', wait: 'WAIT holds the CPU' } as const;

export function beamView(debugging: Debugging): TemplateResult {
  const { debug } = debugging;
  const { line, tState, glyphRow, hsync, vsync, nmiEnabled, picture } = debug.beam();
  const { width, height, rgba } = picture;
  const paint = (canvas?: Element): void => {
    (canvas as HTMLCanvasElement | undefined)?.getContext('2d')?.putImageData(new ImageData(rgba, width, height), 0, 0);
  };
  const [x, y] = [Math.min(2 * tState, width), line + 0.5];
  const facts = {
    Line: line,
    'T-state': tState,
    'Character row': glyphRow,
    Sync: vsync ? 'frame' : hsync ? 'line' : 'none',
    NMI: nmiEnabled ? 'on' : 'off',
  };
  const key = (mark: keyof typeof MARK_NAMES): TemplateResult =>
    html`<li><svg class="swatch" aria-hidden="true">${svg`<rect width="100%" height="100%" fill="rgb(${MARK_COLOURS[mark].join()})"></rect>`}</svg>${MARK_NAMES[mark]}</li>`;
  return html`<div class="beam">
    <dl>${Object.entries(facts).map(([name, value]) => html`<div><dt>${name}</dt><dd>${value}</dd></div>`)}</dl>
    <div class="raster" role="img" aria-label="The raster, with the beam on line ${line} at T-state ${tState}">
      <canvas width=${width} height=${height} ${ref(paint)}></canvas>
      <svg viewBox="0 0 ${width} ${height}" aria-hidden="true">
        <path d="M0 ${y}H${x - 5}M${x + 5} ${y}H${width}M${x} 0V${y - 5}M${x} ${y + 5}V${height}"></path>
        <circle cx=${x} cy=${y} r="5"></circle>
      </svg>
    </div>
    <ul class="key">${key('sync')}${key('nmi')}${key('wait')}<li>Dimmed: the frame before</li></ul>
    <pre><span class="note">Next </span>${formatCodeLine(debug.disassemble(debug.registers().pc)[0])}</pre>
    ${displaySwitch(debugging)}
  </div>`;
}
