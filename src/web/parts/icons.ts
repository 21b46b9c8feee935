// Line icons on a 24-unit grid.
import { html, type TemplateResult } from 'lit';

const paths = {
  pause: 'M9 6v12M15 6v12',
  play: 'M8 5.5v13l10-6.5z',
  power: 'M12 4v8M7.5 7a7 7 0 1 0 9 0',
  enlarge: 'M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5',
  shrink: 'M9 4v5H4M20 9h-5V4M15 20v-5h5M4 15h5v5',
  pad: 'M9 3h6v6h6v6h-6v6H9v-6H3V9h6z',
  keyboard: 'M3 6h18v12H3zM7 10h0M12 10h0M17 10h0M8 14h8',
  close: 'M6 6l12 12M18 6L6 18',
  folder: 'M3 6h6l2 2h10v11H3z',
  stepInto: 'M12 4v11M7.5 10.5L12 15l4.5-4.5M12 20h0',
  stepOver: 'M4 14a8 8 0 0 1 15.5-1.5M20 7v6h-6M12 19h0',
  stepOut: 'M12 15V4M7.5 8.5L12 4l4.5 4.5M12 20h0',
  stepBack: 'M9 5L4 10l5 5M4 10h11a4.5 4.5 0 0 1 0 9h-3',
  arrow: 'M6 15l6-6 6 6',
};

export type IconName = keyof typeof paths;

export function icon(name: IconName): TemplateResult {
  return html`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d=${paths[name]}></path></svg>`;
}
