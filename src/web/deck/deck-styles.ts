// A cassette recorder of the time: black plastic, a window on the tape, a counter and a row of keys.
import { css } from 'lit';

export const deckStyles = css`
  :host { container-type: inline-size; }
  .recorder {
    display: grid; grid-template-columns: minmax(0, 5fr) minmax(0, 6fr); gap: 12px 18px; padding: 16px;
    border-radius: 10px; color: #ece7dd; color-scheme: dark;
    background: linear-gradient(#2f2f32, #19191b); box-shadow: inset 0 1px 0 #fff3, inset 0 0 0 1px #000, 0 6px 12px -6px #0008;
  }
  .well {
    display: grid; place-items: center; box-sizing: content-box; min-height: 90px; padding: 8px; border-radius: 8px;
    background: #0a0a0b; box-shadow: inset 0 2px 8px #000, 0 1px 0 #fff2; color: #aaa498; font-size: 13px;
  }
  .cassette { display: block; width: 100%; }
  .turning circle[stroke-dasharray] { transform-box: fill-box; transform-origin: center; animation: turn 2.4s linear infinite; }
  @keyframes turn { to { rotate: -1turn; } }
  .works { justify-content: space-between; }
  .counter {
    padding: 1px 10px; border-radius: 4px; background: #0a0a0b; box-shadow: inset 0 1px 4px #000, 0 1px 0 #fff2;
    font: 700 24px/1.4 var(--mono); letter-spacing: 0.06em;
  }
  .counter small { color: #aaa498; font-size: 12px; letter-spacing: 0; }
  .doing { display: flex; gap: 7px; align-items: center; font: 700 11px var(--legend); letter-spacing: 0.08em; text-transform: uppercase; }
  .doing::before { width: 8px; height: 8px; border-radius: 50%; background: #5c1a17; content: ''; }
  .doing.lit::before { background: #ff3b2e; box-shadow: 0 0 7px 1px #ff3b2e; }
  .keys { display: grid; grid-template-columns: repeat(4, minmax(0, 1fr)); gap: 3px; }
  .keys button {
    flex-direction: column; gap: 3px; min-height: 52px; padding: 4px 0; border: 0; border-radius: 2px 2px 5px 5px;
    background: linear-gradient(#e3e1db, #b9b7b1); box-shadow: 0 3px 0 #6d6b67; color: #26262a;
    font: 700 10px var(--legend); letter-spacing: 0.05em; text-transform: uppercase;
  }
  .keys .icon { width: 18px; height: 18px; fill: currentColor; }
  .keys button:is([aria-pressed='true'], :active:enabled) {
    translate: 0 3px; background: linear-gradient(#a9a7a1, #c9c7c1); box-shadow: none; color: #26262a;
  }
  .programs li {
    display: grid; grid-template-columns: auto minmax(0, 1fr) auto; gap: 0 12px; align-items: center;
    padding: 6px 0 6px 10px; border-top: 1px solid var(--line);
  }
  .programs li[aria-current='true'] { box-shadow: inset 3px 0 0 var(--red); }
  .programs code { color: var(--faint); }
  @container (width < 440px) {
    .recorder { grid-template-columns: minmax(0, 1fr); padding: 12px; }
    .cassette { max-width: 220px; }
    .programs .links { grid-column: 2 / -1; }
  }
`;
