// The names of programs and of files.
import { codesToText, INVERSE, textToCodes } from '../basic/characters.ts';

export const LONGEST_NAME = 127;

const GUESSED_NAME_LENGTH = 32;
const FALLBACK_NAME = 'PROGRAM';

/** A tape name for some text, which keeps its letters, digits and the commonest punctuation. */
export function nameFromText(text: string): Uint8Array {
  const plain = text
    .normalize('NFD')
    .replace(/[\s_]+/g, ' ')
    .replace(/[^a-z\d .,+*/()$:=<>-]/gi, '');
  const name = Uint8Array.from(textToCodes(plain.slice(0, GUESSED_NAME_LENGTH).trim() || FALLBACK_NAME));
  name[name.length - 1] |= INVERSE;
  return name;
}

export function nameText(name: Uint8Array): string {
  return codesToText(name.map((code) => code & ~INVERSE));
}

export function isSameName(a: Uint8Array, b: Uint8Array): boolean {
  return a.length === b.length && a.every((code, index) => code === b[index]);
}

/** A file's name without its folders, split at the extension, which is given in lower case. */
export function splitFileName(path: string): { title: string; extension: string } {
  const base = path.slice(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
  const dot = base.lastIndexOf('.');
  return dot > 0
    ? { title: base.slice(0, dot), extension: base.slice(dot + 1).toLowerCase() }
    : { title: base, extension: '' };
}
