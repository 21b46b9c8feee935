// How much the readers take on. Each limit is far above any real tape; docs/tapes.md lists them.
import { TapeError } from './tape.ts';

const MEGABYTE = 1024 * 1024;

export const LIMITS = {
  /** Any file but a WAV or a zip. */
  tapeBytes: 16 * MEGABYTE,
  /** A zip, and all that we unpack from it. */
  zipBytes: 128 * MEGABYTE,
  zipEntries: 2000,
  wavBytes: 4096 * MEGABYTE,
  wavSeconds: 2 * 60 * 60,
  /** Blocks on one tape, with a TZX's loops and calls played out. */
  blocks: 20_000,
  /** Pulses of raw signal on one tape. */
  pulses: 16_000_000,
  /** Playing time of one tape. */
  tapeSeconds: 24 * 60 * 60,
} as const;

export function checkSize(what: string, bytes: number, limit: number): void {
  if (bytes > limit) throw new TapeError(`${what} is over the limit of ${limit / MEGABYTE} MB`);
}

export function checkBlockCount(count: number): void {
  if (count > LIMITS.blocks) throw new TapeError(`the tape is over the limit of ${LIMITS.blocks} blocks`);
}

export function checkPulseCount(count: number): void {
  if (count > LIMITS.pulses) throw new TapeError(`the tape is over the limit of ${LIMITS.pulses / 1e6} million pulses`);
}
