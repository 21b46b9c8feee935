// Types characters into the machine's own edit line. After each one it works out what the line should now be, and
// gives the chords that make it so, rubbing out letters that turned out to spell a keyword.
import { codeOf, glyphOf, isCommand, isLetter, KEYWORD, keywordCode } from '../../basic/characters.ts';
import { checkTypedLine, typedLineToCodes } from '../../basic/typed-line.ts';
import { EDITING_CODES, KEY_LEGENDS, KEY_ROWS } from '../../zx81/keys.ts';
import type { Activity } from '../activity.ts';
import { type Chord, chordsFor, directChord, takesSpelling } from './chords.ts';
import { Place, type Setting, spell } from './spelling.ts';

export class LineTypist {
  private setting: Setting = { before: [], isInput: false };
  /** What has been typed since the line was last changed in any other way, and the codes that stand for it. */
  private text = '';
  private typed: number[] = [];

  private readonly activity: Activity;

  constructor(activity: Activity) {
    this.activity = activity;
  }

  character(character: string): Chord[] {
    if (!takesSpelling(this.activity.cursorMode)) return plainChords(character);
    this.follow();
    this.text += character;
    return this.changeTo(spell(this.setting, this.text, { finished: false }));
  }

  /** Takes back one code, however many characters spelled it. */
  rubout(): Chord[] {
    this.follow();
    const length = this.typed.length;
    if (length === 0 || !takesSpelling(this.activity.cursorMode)) return chordsFor([EDITING_CODES.rubout]);
    for (;;) {
      this.text = [...this.text].slice(0, -1).join('');
      const codes = spell(this.setting, this.text, { finished: false });
      if (codes.length < length) return this.changeTo(codes);
    }
  }

  /** Settles any unfinished word, and then presses an editing key. */
  finishWith(code: number): Chord[] {
    this.follow();
    const chords = takesSpelling(this.activity.cursorMode) ? this.changeTo(this.finalReading(code)) : [];
    this.forget();
    return [...chords, ...chordsFor([code])];
  }

  /** INPUT is deaf to BREAK. It is left by emptying the line and entering STOP. */
  stopInput(): Chord[] {
    this.forget();
    return chordsFor([EDITING_CODES.edit, KEYWORD.STOP, EDITING_CODES.newline]);
  }

  forget(): void {
    this.setting = { before: [-1], isInput: false };
    this.text = '';
    this.typed = [];
  }

  /** At NEWLINE, the first reading that the ZX81 would accept: IF alone, say, can only be INPUT F. */
  private finalReading(ending: number): number[] {
    const { setting, text } = this;
    const spelled = spell(setting, text, { finished: true });
    if (ending !== EDITING_CODES.newline || text === '') return spelled;
    const options = { expression: setting.isInput };
    const readings = [spelled, spell(setting, text, { finished: true, oneKeyCommands: true })];
    // The parser also finds keywords that no spaces mark, and those in the string of a VAL.
    if (setting.before.length === 0) readings.splice(text.includes('VAL') ? 0 : 1, 0, typedLineToCodes(text, options));
    const { after } = this.activity.editLine();
    return readings.find((codes) => !checkTypedLine([...setting.before, ...codes, ...after], options)) ?? spelled;
  }

  /** Starts afresh from the real line if it is not as we left it. */
  private follow(): void {
    const { before } = this.activity.editLine();
    const expected = [...this.setting.before, ...this.typed];
    const isInput = this.activity.inInput;
    if (isInput === this.setting.isInput && sharedLength(before, expected) === Math.max(before.length, expected.length))
      return;
    // Letters just before the cursor may yet become a keyword.
    const place = new Place(isInput);
    for (const code of before) place.pass(code);
    const wordStart =
      place.inString || place.inRemark ? before.length : before.findLastIndex((code) => !isLetter(code)) + 1;
    this.setting = { before: before.slice(0, wordStart), isInput };
    this.typed = before.slice(wordStart);
    this.text = this.typed.map(glyphOf).join('');
    // On the bare matrix R, U, N gives RUN UN. That too is a command spelled out.
    const initial =
      wordStart === 1 && !isInput ? KEY_ROWS.flat().find((key) => KEY_LEGENDS[key].keyword === before[0]) : '';
    if (!initial || !isCommand(keywordCode(initial + this.text) ?? 0)) return;
    this.setting = { before: [], isInput };
    this.typed = before;
    this.text = initial + this.text;
  }

  private changeTo(codes: number[]): Chord[] {
    const kept = sharedLength(codes, this.typed);
    const rubouts = new Array<number>(this.typed.length - kept).fill(EDITING_CODES.rubout);
    this.typed = codes;
    return chordsFor([...rubouts, ...codes.slice(kept)]);
  }
}

/** The key that has a character printed on it, if any has. */
export function plainChords(character: string): Chord[] {
  const chord = directChord(codeOf(character) ?? -1);
  return chord ? [chord] : [];
}

function sharedLength(left: readonly number[], right: readonly number[]): number {
  const differs = left.findIndex((code, index) => code !== right[index]);
  return differs < 0 ? left.length : differs;
}
