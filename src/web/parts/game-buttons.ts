// The touch pad of a bundled game: just the keys that it reads, large and named.
import { css, html, type TemplateResult } from 'lit';
import type { Key } from '../../zx81/keys.ts';
import { define, Part } from './part.ts';
import { base } from './styles.ts';

export class GameButtons extends Part {
  static override styles = css`
    ${base}
    :host {
      display: grid; gap: 8px; min-height: 150px; padding: 12px; border-radius: 12px;
      background: linear-gradient(#202022, #121213); -webkit-user-select: none; user-select: none; -webkit-touch-callout: none;
    }
    div { display: flex; gap: 5px; }
    button {
      flex: 1; min-height: 52px; padding: 0; border: 0; border-radius: 8px; background: #f3f1ea; color: #111;
      font: 700 20px var(--legend); cursor: pointer; touch-action: manipulation; -webkit-tap-highlight-color: transparent;
    }
    button:active { background: #ffd84d; }
  `;

  private tap(key: Key): void {
    this.session.input.hold('game buttons', key);
    this.session.input.letGo('game buttons');
  }

  protected override render(): TemplateResult {
    return html`${this.session.tape?.game?.pad.map(
      (row) => html`<div @mousedown=${(event: Event) => event.preventDefault()}>
        ${row.map(({ key, label }) => html`<button @click=${() => this.tap(key)}>${label}</button>`)}
      </div>`,
    )}`;
  }
}

define('zx81-game-buttons', GameButtons);
