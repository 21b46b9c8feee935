// Puts what SAVE writes on the user's shelf.
import { programsOn, type Tape } from '../../tape/tape.ts';
import { inWords } from '../extras/remark.ts';
import type { Page } from '../page/panel.ts';
import { downloadTape, type SavedTape, savedTapeOf, savedTapes } from './saved-tapes.ts';
import { TapeRack } from './tape-rack.ts';

/** Only a program in a loop saves under one name again so soon, and it must not fill the shelf. */
const LOOP_MS = 1000;

export function shelveSaves(page: Page): void {
  const { session } = page;
  const { emulator, notices } = session;
  const rack = Object.assign(new TapeRack(), { session });
  page.addToShelf(rack);
  let last: SavedTape | undefined;

  const showRack = (): void => {
    page.closePanel();
    requestAnimationFrame(() => rack.reveal());
  };

  const shelve = async (tape: Tape): Promise<void> => {
    const saved = savedTapeOf(programsOn(tape)[0]);
    if (last?.title === saved.title && saved.savedAt - last.savedAt < LOOP_MS) saved.id = last.id;
    last = saved;
    const download = { label: 'Download it', run: () => downloadTape(tape, 'p') };
    try {
      await savedTapes.put(saved);
      const actions = [{ label: 'Show it', run: showRack }, download];
      notices.show({ id: 'saved', seconds: 15, text: `${saved.title} is saved on your shelf.`, actions });
    } catch (error) {
      notices.show({ id: 'saved', kind: 'error', text: inWords(error), actions: [download] });
    }
  };
  emulator.on('save', (tape) => void shelve(tape));
}
