// Makes a tape of whatever the user brought: a tape file, a listing, or a tape already read.
import { mayBeListing, readTape } from '../tape/read-tape.ts';
import type { Tape } from '../tape/tape.ts';

export interface OpenOptions {
  /** The file's name, for its title and for messages. */
  name?: string;
}

export function openFile(file: Uint8Array | string | Tape, options: OpenOptions): Tape {
  if (typeof file !== 'string' && !(file instanceof Uint8Array)) return file;
  if (typeof file !== 'string' && !mayBeListing(file, options.name)) return readTape(file, options.name);
  throw new Error('LISTING');
}
