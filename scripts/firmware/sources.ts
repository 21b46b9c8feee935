// Reads the firmware's source files.
import { readdirSync, readFileSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import type { Source } from '../../src/z80/assembly/statements.ts';
import { PROJECT_ROOT } from '../files.ts';

/** The files of roms/ that match any of `globs` (`*` is the only wildcard, and `.asm` may be left off), then `extras`. */
export function firmwareSources(globs = ['*'], extras: string[] = []): Source[] {
  const folder = join(PROJECT_ROOT, 'roms');
  const patterns = globs.map((glob) => {
    const name = glob.replace(/^roms\/|\.asm$/g, '');
    return new RegExp(`^${name.replace(/[^\w*]/g, '\\$&').replaceAll('*', '.*')}\\.asm$`);
  });
  const names = readdirSync(folder).filter((name) => patterns.some((pattern) => pattern.test(name)));
  const paths = new Set([...names.sort().map((name) => join(folder, name)), ...extras.map((path) => resolve(path))]);
  return [...paths].map((path) => ({ file: relative(PROJECT_ROOT, path), text: readFileSync(path, 'utf8') }));
}
