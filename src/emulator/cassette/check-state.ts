// A saved state may have been damaged, so the tape in it is checked before the deck takes it.
import { LIMITS } from '../../tape/limits.ts';
import type { Block, Tape } from '../../tape/tape.ts';
import type { DeckState } from '../../zx81/cassette-deck.ts';
import { checkShape } from '../state-file.ts';

function isBytes(value: unknown, most: number): boolean {
  return value instanceof Uint8Array && value.length > 0 && value.length <= most;
}

function isBlock(block: Block | undefined): boolean {
  if (block?.kind === 'program') return isBytes(block.name, 0x100) && isBytes(block.image, 0x10000);
  if (block?.kind === 'signal') return block.pulses instanceof Uint32Array;
  if (block?.kind === 'pause') return block.tStates === block.tStates >>> 0;
  return block?.kind === 'stop';
}

function checkTape(tape: Tape): void {
  const table = new Uint8Array(1024);
  checkShape(tape, { title: '', format: '', blocks: [], warnings: [] }, 'the tape');
  if (tape.colours) checkShape(tape.colours, { table, border: 0 }, "the tape's colours");
  if (tape.characters) checkShape(tape.characters, { patterns: table, defined: table }, "the tape's characters");
  if (!Array.isArray(tape.blocks) || tape.blocks.length > 2 * LIMITS.blocks || !tape.blocks.every(isBlock)) {
    throw new Error('the tape is wrong');
  }
}

/** `trusted` is a tape that needs no second look. */
export function checkDeckState(state: object, trusted: Tape | undefined): DeckState {
  checkShape(state, { position: 0, time: 0, until: 0 }, 'the cassette deck');
  const { tape, position, time, until } = state as DeckState;
  if (tape !== undefined && tape !== trusted) checkTape(tape);
  return { tape, position, time, until };
}
