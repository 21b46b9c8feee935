// A save state as it is stored: the emulator's exact state, with a picture and what the page knows of the tape.
import { GAMES } from '../../emulator/games.ts';
import { isStateFile } from '../../emulator/state-file.ts';
import { paint } from '../extras/canvas.ts';
import { programInMachine, tapeOfImage } from '../extras/program-in-machine.ts';
import type { NamedFile } from '../session/files.ts';
import type { NoticeAction } from '../session/notices.ts';
import type { OpenTape, Session } from '../session/session.ts';
import { Collection, newRecord, type Stored } from '../storage/collection.ts';

/** The state holds the tape itself. The file is kept only so that it can be loaded afresh, and no real one is larger. */
const LARGEST_TAPE_FILE = 1024 * 1024;
const PNG_URL = 'data:image/png;base64,';

interface StoredTape {
  name: string;
  bytes: Uint8Array;
  id: string;
  autoStarts: boolean;
  /** The id of a bundled game. */
  game?: string;
}

export interface SavedMachine extends Stored {
  /** The bytes of a state file. */
  state: Uint8Array;
  /** A data: URL of a PNG. */
  thumbnail: string;
  tape?: StoredTape;
  /** The BASIC program as a .p file, which outlives the ROM that the state needs. */
  program?: Uint8Array;
}

export function isSavedMachine({ state, thumbnail, tape, program }: SavedMachine): boolean {
  const isTapeSound =
    !tape || (typeof tape.name === 'string' && typeof tape.id === 'string' && tape.bytes instanceof Uint8Array);
  const isProgramSound = !program || program instanceof Uint8Array;
  return isStateFile(state) && thumbnail.startsWith(PNG_URL) && isTapeSound && isProgramSound;
}

export const slots = new Collection<SavedMachine>('slots', isSavedMachine);

function storedTape({ name, bytes, id, autoStarts, game }: OpenTape): StoredTape | undefined {
  return bytes.length > LARGEST_TAPE_FILE ? undefined : { name, bytes, id, autoStarts, game: game?.id };
}

export function saveMachine({ emulator, tape }: Session): SavedMachine {
  return {
    ...newRecord(tape?.title ?? 'BASIC'),
    state: emulator.saveState(),
    thumbnail: paint(emulator.picture()).toDataURL(),
    tape: tape && storedTape(tape),
    program: programInMachine(emulator),
  };
}

/** Throws, and changes nothing, if the state is damaged or needs another ROM. */
export function restoreMachine(session: Session, saved: Pick<SavedMachine, 'state' | 'tape' | 'title'>): void {
  const { state, tape, title } = saved;
  session.emulator.loadState(state);
  session.notices.clear();
  session.tape = tape && { ...tape, title, warnings: [], game: GAMES.find(({ id }) => id === tape.game) };
  session.restored.send();
  session.paused = false;
}

/** Restores a state, and gives the means to go back to the machine as it was. */
export function restoreWithUndo(session: Session, saved: Parameters<typeof restoreMachine>[1]): NoticeAction {
  const before = saveMachine(session);
  restoreMachine(session, saved);
  return { label: 'Undo', run: () => void session.attempt(() => restoreMachine(session, before)) };
}

/** What can still be done with a state that will not load. */
export function rescueOf(session: Session, { program, title }: SavedMachine): NoticeAction | undefined {
  if (!program) return undefined;
  const load = (): unknown => session.load({ name: `${title}.p`, bytes: program, tape: tapeOfImage(program, title) });
  return { label: 'Load just its program', run: () => void session.attempt(load) };
}

export function openStateFile(session: Session, { name, bytes }: NamedFile): boolean {
  if (!isStateFile(bytes)) return false;
  const undo = restoreWithUndo(session, { state: bytes, title: name });
  session.notices.show({ id: 'start', seconds: 15, text: `The state in ${name} is restored.`, actions: [undo] });
  return true;
}
