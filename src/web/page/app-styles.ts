// The page's layout: one column on a phone, two on anything wide and tall enough.
import { css } from 'lit';

export const appStyles = css`
  :host { display: block; }
  main {
    display: grid; grid-template-columns: minmax(0, 1fr); gap: 20px; max-width: 860px; margin: 0 auto;
    padding: 8px max(6px, env(safe-area-inset-right)) 28px max(6px, env(safe-area-inset-left));
  }
  zx81-computer { scroll-margin: 8px; }
  .side { display: flex; flex-direction: column; min-height: 0; padding: 0 8px; scroll-margin: 12px; }
  header { display: flex; gap: 14px; align-items: center; }
  h1 {
    margin: 0; color: light-dark(var(--red), #f0463f);
    font: 800 38px/1 var(--legend); letter-spacing: -0.02em;
  }
  header p { color: var(--faint); font-size: 14px; line-height: 1.25; }
  nav { display: flex; flex-wrap: wrap; margin: 8px 0 14px; border-bottom: 1px solid var(--line); container-type: inline-size; }
  nav button {
    flex: auto; max-width: 96px; margin-bottom: -1px; padding: 4px 3px; font-size: 13.5px; font-weight: 500;
    border: 0; border-bottom: 2px solid transparent; border-radius: 0;
    background: none; color: var(--faint);
  }
  @container (width < 480px) { nav button { flex: 0 0 20%; padding: 4px 0; } }
  nav button:hover:enabled { color: var(--ink); }
  nav button[aria-current='true'], nav button[aria-current='true']:hover { border-color: var(--red); color: var(--ink); text-shadow: 0.4px 0; }
  section { position: relative; min-height: 0; }
  .sheet { padding: 18px; border: 1px solid var(--line); border-radius: 10px; background: var(--surface); }
  .wide .sheet { display: grid; grid-template: minmax(0, 1fr) / minmax(0, 1fr); height: 85dvh; padding: 0; overflow: hidden; }
  .drop {
    position: fixed; inset: 0; z-index: 2000; display: grid; place-items: center; pointer-events: none;
    background: #000a; color: #fff; font-size: 26px; font-weight: 650; outline: 3px dashed #fff; outline-offset: -22px;
  }

  @media (orientation: landscape) and (height <= 500px) { main { max-width: none; } }

  @media (width >= 960px) and (height > 500px) {
    main {
      --desk: min(max(680px, (100dvh - 90px) * 0.975), 58vw);
      grid-template-columns: var(--desk) minmax(0, 600px); gap: clamp(16px, 2.4vw, 44px);
      justify-content: center; max-width: none; min-height: 100dvh; padding: 16px 20px;
    }
    main.wide { grid-template-columns: min(var(--desk), 46vw) minmax(0, 1000px); gap: 16px; }
    zx81-computer { align-self: start; }
    .side { position: sticky; top: 16px; height: calc(100dvh - 32px); padding: 0; }
    section { overflow-y: auto; scrollbar-width: thin; }
    .wall { flex: 1; margin: -6px -10px 0; padding: 6px 10px 0; }
    .wide .sheet { flex: 1; height: auto; }
  }
`;
