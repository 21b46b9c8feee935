// What a person does with a new tape: switches off and on, puts it in, and types LOAD "".
import { IMAGE_START } from '../../basic/system-variables.ts';
import { startsItself } from '../../tape/program-image.ts';
import { type Program, programsOn, type Tape, TapeError } from '../../tape/tape.ts';
import type { Emulator, Loaded } from '../emulator.ts';
import { resumeSnapshot } from './snapshot.ts';

const SNAPSHOT_WARNING = "a snapshot can be stopped anywhere in Sinclair's ROM, so it may go on only with that ROM";

/** A .col or .chr file on its own belongs to the tape that is already in the deck. */
export function completeTape(tape: Tape, inDeck: Tape | undefined): Tape {
  if (tape.snapshot || programsOn(tape).length > 0) return tape;
  if (tape.blocks.length > 0) throw new TapeError('this tape has no program to start with: load its loader first');
  if (!inDeck || programsOn(inDeck).length === 0) {
    throw new TapeError(
      `this file gives a program its ${tape.colours ? 'colours' : 'characters'}: load the program first`,
    );
  }
  return { ...inDeck, colours: tape.colours ?? inDeck.colours, characters: tape.characters ?? inDeck.characters };
}

export function checkFits({ image }: Program, kilobytes: number): void {
  const needed = IMAGE_START + image.length - 0x4000;
  if (needed <= kilobytes * 1024) return;
  throw new TapeError(`the program needs ${Math.ceil(needed / 1024)}K of RAM, and this ZX81 has ${kilobytes}K`);
}

/** In real time the program has only begun to load when this returns. */
export function startTape(emulator: Emulator, tape: Tape): Omit<Loaded, 'name'> {
  const { machine, cassette } = emulator;
  if (tape.snapshot) {
    emulator.reset();
    emulator.fitter.fitSnapshot(tape.snapshot);
    cassette.insert(undefined);
    resumeSnapshot(machine, tape.snapshot);
    return { autoStarts: true, warnings: emulator.usesFirmware ? [SNAPSHOT_WARNING] : [] };
  }
  const [program] = programsOn(tape);
  checkFits(program, emulator.fitter.mostRam);
  emulator.reset();
  cassette.insert(tape);
  let hasBegun = false;
  cassette.loader.onRequest = () => {
    hasBegun = true;
    machine.stop();
  };
  try {
    emulator.type('LOAD ""\n');
    emulator.runUntil(() => hasBegun);
  } finally {
    cassette.loader.onRequest = undefined;
  }
  return { autoStarts: startsItself(program.image), warnings: tape.warnings };
}
