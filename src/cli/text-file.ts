// A text file of the user's, in whatever encoding.
import { decodeText } from '../basic/decode.ts';
import { InputError } from '../input-error.ts';
import { readFile } from './files.ts';

/** Gives the file's text to `use`, and puts the file's name before any complaint about it. */
export function withText<Result>(path: string, use: (text: string) => Result): Result {
  const text = decodeText(readFile(path));
  try {
    return use(text);
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${path}: ${error.message}`) : error;
  }
}
