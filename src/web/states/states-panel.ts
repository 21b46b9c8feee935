// Going back: rewind, save states, and the machine as earlier visits left it.
import { css, html, nothing, type TemplateResult } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import { extrasOf } from '../extras/extras.ts';
import { Remark } from '../extras/remark.ts';
import { toolStyles } from '../extras/styles.ts';
import { turnToMachine } from '../extras/turn-to-machine.ts';
import { Panel } from '../page/panel.ts';
import { download } from '../session/files.ts';
import { StoredList, whenSaved } from '../storage/stored-list.ts';
import './filmstrip.ts';
import { rescueOf, restoreWithUndo, type SavedMachine, saveMachine, slots } from './saved-machine.ts';
import { visits } from './visit.ts';

function downloadState({ title, state }: SavedMachine): void {
  download(`${title}.state`, state);
}

export default class StatesPanel extends Panel {
  static override styles = [
    Panel.styles,
    toolStyles,
    css`
      ul { display: grid; grid-template-columns: repeat(auto-fill, minmax(142px, 1fr)); gap: 14px; }
      button.slot { display: block; width: 100%; padding: 0; border: 0; background: none; text-align: left; }
      .slot span { display: block; }
      .slot .note { font-size: 12px; font-weight: 400; }
      img {
        display: block; width: 100%; margin-bottom: 4px; aspect-ratio: 4 / 3; border: 3px solid #18181a; border-radius: 9px;
        transition: border-color 0.12s;
      }
      .slot:hover img { border-color: var(--red); }
    `,
  ];

  private readonly remark = new Remark(this);
  private readonly slots = new StoredList(this, slots, 'state');
  private readonly visits = new StoredList(this, visits, 'visit');

  private async save(): Promise<void> {
    const saved = saveMachine(this.session);
    const remedy = { label: 'Download it instead', run: () => downloadState(saved) };
    if (await this.remark.attempt(() => slots.put(saved), remedy)) this.remark.say(`${saved.title} is saved.`);
  }

  private restore(saved: SavedMachine): void {
    const { session, remark } = this;
    const restore = (): void => {
      const undo = restoreWithUndo(session, saved);
      const run = (): void => {
        undo.run();
        remark.say('');
        session.focus();
      };
      remark.say(`${saved.title} is restored.`, { ...undo, run });
      turnToMachine(session);
    };
    void remark.attempt(restore, rescueOf(session, saved));
  }

  private cards<T extends SavedMachine>(list: StoredList<T>, records: T[]): TemplateResult {
    const card = (saved: T): TemplateResult => {
      const name = `${saved.title}, ${whenSaved(saved)}`;
      return html`<li>
        <button class="slot" @click=${() => this.restore(saved)}>
          <img alt="Restore" src=${saved.thumbnail} />
          <span class="name">${saved.title}</span><span class="note">${whenSaved(saved)}</span>
        </button>
        <div class="row links">
          <button class="link" aria-label="Download ${name}" @click=${() => downloadState(saved)}>Download</button>
          <button class="link" aria-label="Delete ${name}" @click=${() => list.remove(saved, this.remark)}>Delete</button>
        </div>
      </li>`;
    };
    return html`<ul class="plain" ?hidden=${records.length === 0}>${repeat(records, ({ id }) => id, card)}</ul>`;
  }

  protected override render(): TemplateResult {
    const { session, slots, visits } = this;
    const { rewind, visit } = extrasOf(this.page);
    const earlier = visits.records.filter((record) => !record.blank && !visit.includes(record));
    return html`
      <zx81-filmstrip .session=${session} .rewind=${rewind} .shown=${this.shown}></zx81-filmstrip>
      <section class="stack" aria-labelledby="slots">
        <h3 id="slots">Saved states</h3>
        <div class="row tight">
          <button class="primary" @click=${this.save}>Save a state</button>
          <button @click=${() => downloadState(saveMachine(session))}>Download one</button>
          <button @click=${() => session.chooseFile()}>Open…</button>
        </div>
        ${this.remark.render()}
        ${slots.records.length === 0 ? html`<p class="note">A state is the whole machine at one instant, with its add-ons and its tape. Choose one to go on from there.</p>` : nothing}
        ${this.cards(slots, slots.records)}
        ${slots.trouble ? html`<p class="warning">${slots.trouble}</p>` : nothing}
      </section>
      <section class="stack" aria-labelledby="visits" ?hidden=${earlier.length === 0}>
        <h3 id="visits">Other tabs and earlier visits</h3>
        ${this.cards(visits, earlier)}
      </section>
    `;
  }
}
