// Colours, type and controls shared by every part and panel.
import { css } from 'lit';

/** Set once, on the page or the <zx-81> element; the parts inherit it. */
export const theme = css`
  :host {
    --ink: light-dark(#211d19, #ece7dd);
    --faint: light-dark(#5f574c, #aaa498);
    --surface: light-dark(#fbf8f1, #24252a);
    --sunken: light-dark(#e7e0d1, #131417);
    --line: light-dark(#cfc5b2, #3e4048);
    --accent: light-dark(#b8161d, #ff7b72);
    --warning: light-dark(#7d4e00, #f0bd5e);
    --focus: light-dark(#0b5cc4, #7db8ff);
    --red: #d3222a;
    --sans: system-ui, -apple-system, 'Segoe UI', Roboto, 'Helvetica Neue', Arial, sans-serif;
    --mono: ui-monospace, Menlo, Consolas, 'DejaVu Sans Mono', monospace;
    --legend: 'Helvetica Neue', Helvetica, Arial, sans-serif;
    color: var(--ink);
    font: 15px/1.45 var(--sans);
  }
`;

export const base = css`
  *, ::before, ::after { box-sizing: border-box; }
  [hidden], :host([hidden]) { display: none !important; }
  :focus-visible { outline: 2px solid var(--focus); outline-offset: 2px; }
  .unseen { position: absolute; width: 1px; height: 1px; margin: 0; overflow: hidden; clip-path: inset(50%); }
  .icon {
    flex: none; width: 1.2em; height: 1.2em;
    fill: none; stroke: currentColor; stroke-width: 2; stroke-linecap: round; stroke-linejoin: round;
  }
  @media (prefers-reduced-motion: reduce) {
    *, ::before, ::after { animation: none !important; transition: none !important; }
  }
`;

/** Plain elements look right as they are. Classes: primary, quiet and link for buttons; row, stack, field, note, error. */
export const controls = css`
  ${base}
  h2, h3, p, ul, ol { margin: 0; }
  h3, legend {
    padding: 0; color: var(--faint);
    font-size: 12px; font-weight: 700; letter-spacing: 0.09em; text-transform: uppercase;
  }
  fieldset { min-width: 0; margin: 0; padding: 0; border: 0; }
  legend { margin-bottom: 8px; }
  a { color: var(--accent); }
  button, select, input, textarea { color: inherit; font: inherit; accent-color: var(--red); }
  button, select, textarea, input:not([type='checkbox'], [type='radio'], [type='range']) {
    min-height: 34px; max-width: 100%; padding: 4px 12px;
    border: 1px solid var(--line); border-radius: 7px; background: var(--surface);
  }
  input[type='checkbox'], input[type='radio'] { flex: none; width: 17px; height: 17px; margin: 0; }
  button {
    display: inline-flex; gap: 6px; align-items: center; justify-content: center;
    font-size: 14px; font-weight: 550; cursor: pointer; touch-action: manipulation;
  }
  button:hover:enabled { border-color: var(--faint); }
  button:disabled { opacity: 0.5; cursor: default; }
  button[aria-pressed='true'] { border-color: var(--ink); background: var(--ink); color: var(--surface); }
  button.primary { border-color: var(--red); background: var(--red); color: #fff; }
  button.quiet:not([aria-pressed='true']) { border-color: transparent; background: none; }
  button.quiet:not([aria-pressed='true']):hover:enabled { background: var(--sunken); }
  button.link {
    min-height: 24px; padding: 0; border: 0; background: none; color: var(--accent);
    text-decoration: underline; text-underline-offset: 3px;
  }
  label { display: flex; gap: 8px; align-items: center; }
  label.field { justify-content: space-between; }
  code, pre, kbd { font: 13px var(--mono); }
  kbd {
    padding: 1px 5px; border: 1px solid var(--line); border-bottom-width: 2px; border-radius: 4px;
    background: var(--surface); color: var(--ink); font-size: 12px; font-weight: 700; white-space: nowrap;
  }
  .row { display: flex; flex-wrap: wrap; gap: 8px; align-items: center; }
  .stack { display: flex; flex-direction: column; gap: 10px; }
  .note { color: var(--faint); font-size: 13px; }
  .error { color: var(--accent); }
  @media (pointer: coarse) {
    button, select { min-height: 42px; }
    input, select, textarea { font-size: 16px; }
  }
`;
