// All that works behind the Deck, Hardware, States and Share panels, whether or not they are open.

import { insertIfWaiting } from '../deck/insert.ts';
import { openRecording, readFileOrRecording } from '../deck/recordings.ts';
import { watchDeck } from '../deck/watch-deck.ts';
import { HardwareChoices } from '../hardware/choices.ts';
import type { Page } from '../page/panel.ts';
import { Printer } from '../printer/printer.ts';
import { shelveSaves } from '../saved-tapes/shelve.ts';
import type { NamedFile } from '../session/files.ts';
import { isLink } from '../share/link-opening.ts';
import { Speaker } from '../sound/speaker.ts';
import { Rewind } from '../states/rewind.ts';
import { openStateFile } from '../states/saved-machine.ts';
import { Visit } from '../states/visit.ts';

export class Extras {
  readonly hardware: HardwareChoices;
  readonly printer: Printer;
  readonly rewind: Rewind;
  readonly visit: Visit;

  constructor(private readonly page: Page) {
    const { session } = page;
    this.hardware = new HardwareChoices(page);
    const speaker = new Speaker(session);
    speaker.start();
    this.printer = new Printer(session);
    this.rewind = new Rewind(session);
    this.visit = new Visit(
      page,
      () => this.openLink(),
      () => speaker.sounding,
    );
    shelveSaves(page);
    watchDeck(page);
    session.openers.push(
      (file) => openStateFile(session, file),
      (file) => openRecording(session, file),
      (file) => insertIfWaiting(session, file),
    );
  }

  /** Returns whether it has put something in the machine. */
  async start(): Promise<boolean> {
    const asksForTape = new URLSearchParams(location.search).has('tape') || isLink(location.hash);
    return (await this.visit.resume(asksForTape)) || this.openLink();
  }

  read(file: File): Promise<NamedFile> {
    return readFileOrRecording(this.page.session, file);
  }

  /** Opens the program in the page's address, if there is one. */
  async openLink(): Promise<boolean> {
    if (!isLink(location.hash)) return false;
    const { openLink } = await import('../share/open-link.ts');
    openLink(this.page.session, this.hardware, location.hash);
    return true;
  }
}

const atWork = new WeakMap<Page, Extras>();

export function extrasOf(page: Page): Extras {
  const extras = atWork.get(page) ?? new Extras(page);
  atWork.set(page, extras);
  return extras;
}
