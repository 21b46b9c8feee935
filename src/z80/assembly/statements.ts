// Turns source lines into statements, carrying out INCLUDE, IF, MACRO and REPT on the way.
import { AssemblyError, Fault, type Place } from './errors.ts';
import { MNEMONICS } from './instruction.ts';
import { quote, splitAtCommas, type Token, token, tokenize } from './tokens.ts';

export interface Source {
  file: string;
  text: string;
}

export interface Statement {
  place: Place;
  label?: string;
  operation?: Token;
  operands: Token[][];
}

export interface StatementHandler {
  include?: (name: string, from: string) => string | undefined;
  of(expression: Token[]): number;
  /** Runs `work` as the line at `place`, noting any `Fault` against it. */
  at(place: Place, work: () => void): void;
  handle(statement: Statement): void;
}

interface Line {
  place: Place;
  tokens: Token[];
}

interface Macro {
  parameters: string[];
  body: Line[];
}

const MAX_SOURCE_LENGTH = 4_000_000;
const MAX_LINES = 200_000;
const MAX_TOKENS_READ = 1_000_000;
const MAX_TOKENS_IN_LINE = 2000;
const MAX_DEPTH = 32;
const DIRECTIVES = new Set(
  'org equ db defb defm dm dw defw ds defs include if else endif macro rept endm local end error'.split(' '),
);

/** Directives may be written with a leading dot, as in `.ERROR` and `.org`. */
export function operationName(operation: Token | undefined): string {
  const word = operation?.word ?? '';
  return word[0] === '.' && DIRECTIVES.has(word.slice(1)) ? word.slice(1) : word;
}

export class StatementReader {
  private readonly macros = new Map<string, Macro>();
  private tokensRead = 0;
  private readonly sourceRead = { characters: 0, lines: 0, tokens: 0 };
  private expansions = 0;
  private ended = false;

  constructor(private readonly handler: StatementHandler) {}

  read({ file, text }: Source, depth = 0): void {
    const { sourceRead } = this;
    const check = (line: number, count: number, limit: number, unit: string): void => {
      if (count > limit) throw new AssemblyError({ file, line }, `the source is longer than ${limit} ${unit}`);
    };
    sourceRead.characters += text.length;
    check(1, sourceRead.characters, MAX_SOURCE_LENGTH, 'characters');
    const lines: Line[] = [];
    for (const [index, line] of text.split(/\r\n?|\n/, MAX_LINES + 1).entries()) {
      const place = { file, line: index + 1 };
      this.handler.at(place, () => {
        const tokens = tokenize(line);
        sourceRead.tokens += tokens.length;
        if (tokens.length > 0) lines.push({ place, tokens });
      });
      check(place.line, ++sourceRead.lines, MAX_LINES, 'lines');
      check(place.line, sourceRead.tokens, MAX_TOKENS_READ, 'words');
    }
    this.run(lines, depth);
    this.ended = false;
  }

  private isOperation(word: Token | undefined): boolean {
    const name = operationName(word);
    return MNEMONICS.has(name) || DIRECTIVES.has(name) || this.macros.has(word?.text ?? '');
  }

  /** A label needs its colon only when nothing follows it: otherwise a misspelt `ret` would pass for one. */
  private parse({ place, tokens }: Line): Statement {
    this.spend(place, tokens.length);
    const [first, second] = tokens;
    const named = first?.kind === 'name';
    let start = 0;
    if (named && second?.word === ':') start = 2;
    else if (named && !this.isOperation(first) && this.isOperation(second)) start = 1;
    else if (named && ['equ', 'macro'].includes(operationName(second))) start = 1;
    const operands = splitAtCommas(tokens.slice(start + 1));
    return { place, label: start ? first.text : undefined, operation: tokens[start], operands };
  }

  private spend(place: Place, tokens: number): void {
    this.tokensRead += tokens + 1;
    if (this.tokensRead > MAX_TOKENS_READ) {
      throw new AssemblyError(place, `the source expands to more than ${MAX_TOKENS_READ} words`);
    }
  }

  private run(lines: Line[], depth: number): void {
    const conditions: { place: Place; holds: boolean; inElse: boolean }[] = [];
    for (let index = 0; index < lines.length && !this.ended; index++) {
      const statement = this.parse(lines[index]);
      const { place, label, operands } = statement;
      const name = operationName(statement.operation);
      const innermost = conditions.at(-1);
      const active = conditions.every(({ holds }) => holds);
      if (depth + conditions.length > MAX_DEPTH) {
        throw new AssemblyError(place, `IF, INCLUDE, MACRO and REPT are nested more than ${MAX_DEPTH} deep`);
      }
      this.handler.at(place, () => {
        if (active && label && name !== 'macro' && name !== 'equ' && name !== 'org') {
          this.handler.at(place, () => this.handler.handle({ place, label, operands: [] }));
        }
        if (name === 'if') {
          conditions.push({ place, holds: active && this.handler.of(operands[0] ?? []) !== 0, inElse: false });
        } else if (name === 'else') {
          if (!innermost || innermost.inElse) throw new Fault('ELSE without IF');
          innermost.holds = !innermost.holds;
          innermost.inElse = true;
        } else if (name === 'endif') {
          if (!conditions.pop()) throw new Fault('ENDIF without IF');
        } else if (name === 'macro' || name === 'rept') {
          const body = this.bodyAfter(lines, index);
          index += body.length + 1;
          if (active && name === 'macro') this.defineMacro(statement, body);
          else if (active) this.repeat(statement, body, depth);
        } else if (active) this.perform(name, statement, depth);
      });
    }
    const open = conditions.at(-1);
    if (open && !this.ended) throw new AssemblyError(open.place, 'IF without ENDIF');
  }

  private perform(name: string, statement: Statement, depth: number): void {
    const macro = this.macros.get(statement.operation?.text ?? '');
    if (macro) this.expand(macro, statement, depth);
    else if (name === 'include') this.include(statement, depth);
    else if (name === 'end') this.ended = true;
    else if (name === 'endm' || name === 'local') throw new Fault(`${name.toUpperCase()} outside a macro`);
    else if (name === 'equ' || name === 'org') this.handler.handle(statement);
    else if (statement.operation) this.handler.handle({ ...statement, label: undefined });
  }

  private bodyAfter(lines: Line[], start: number): Line[] {
    let open = 1;
    for (let index = start + 1; index < lines.length; index++) {
      const name = operationName(this.parse(lines[index]).operation);
      if (name === 'macro' || name === 'rept') open++;
      if (name === 'endm' && --open === 0) return lines.slice(start + 1, index);
    }
    throw new AssemblyError(lines[start].place, 'ENDM is missing');
  }

  private defineMacro({ label, operands }: Statement, body: Line[]): void {
    const [name, ...parameters] = [...(label ? [label] : []), ...operands.map(onlyName)];
    if (!name) throw new Fault('MACRO needs a name');
    if (this.isOperation(token('name', name))) throw new Fault(`${quote(name)} is already an instruction or macro`);
    this.macros.set(name, { parameters, body });
  }

  private repeat({ place, operands }: Statement, body: Line[], depth: number): void {
    if (operands.length !== 1) throw new Fault('REPT takes one value');
    for (let left = this.handler.of(operands[0]); left > 0; left--) {
      this.spend(place, 0);
      this.expand({ parameters: [], body }, { place, operands: [] }, depth);
    }
  }

  /** The expansion's lines take the place of the call, which is where a wrong argument can be mended. */
  private expand({ parameters, body }: Macro, { place, operands }: Statement, depth: number): void {
    if (operands.length !== parameters.length) {
      throw new Fault(`the macro takes ${parameters.length} argument(s), not ${operands.length}`);
    }
    const replacements = new Map(parameters.map((name, i) => [name, operands[i]]));
    const suffix = `@${++this.expansions}`;
    const lines: Line[] = [];
    for (const line of body) {
      this.spend(place, line.tokens.length);
      if (operationName(line.tokens[0]) === 'local') {
        const names = splitAtCommas(line.tokens.slice(1)).map(onlyName);
        for (const name of names) replacements.set(name, [token('name', name + suffix)]);
        continue;
      }
      const parts = line.tokens.map((each) => (each.kind === 'name' && replacements.get(each.text)) || [each]);
      const length = parts.reduce((sum, part) => sum + part.length, 0);
      if (length > MAX_TOKENS_IN_LINE) throw new AssemblyError(place, 'the macro expands to too long a line');
      this.spend(place, length);
      lines.push({ place, tokens: parts.flat() });
    }
    this.run(lines, depth + 1);
  }

  private include({ place, operands }: Statement, depth: number): void {
    const file = (operands[0] ?? []).map(({ text }) => text).join('');
    const text = this.handler.include?.(file, place.file);
    if (text === undefined) throw new Fault(`cannot include ${quote(file)}`);
    this.read({ file, text }, depth + 1);
  }
}

function onlyName(tokens: Token[]): string {
  if (tokens.length !== 1 || tokens[0].kind !== 'name') throw new Fault('expected names with commas between them');
  return tokens[0].text;
}
