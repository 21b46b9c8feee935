// Rewrites the tokens of one line, putting the ZX81's own forms for those of other BASICs.
import { NUMBER_MARKER, SPACE } from '../characters.ts';
import { Fault, type Span } from '../diagnostics.ts';
import { type Expression, type ForeignCall, type Jump, type ParsedLine, type Phrase, PRIORITY } from '../syntax.ts';
import type { Names } from './names.ts';
import { basic, type Piece } from './template.ts';

export type Warn = (place: Span, message: string) => void;

const LONGEST_LINE = 0xffff;

export class Rewriter {
  private readonly jumps: Map<number, Jump>;

  constructor(
    readonly line: ParsedLine,
    private readonly names: Names,
    private readonly warn: Warn,
  ) {
    this.jumps = new Map(line.jumps.map((jump) => [jump.start, jump]));
  }

  spanOf({ start, end }: Phrase): Span {
    return { from: this.line.tokens[start].from, to: this.line.tokens[end - 1].to };
  }

  /** `inner` is for part of an expression, whose first token has had its omissions made good already. */
  phrase({ start, end }: Phrase, inner = false): Piece[] {
    const { tokens, foreignCalls, omissions } = this.line;
    const parts: Piece[][] = [];
    let length = 0;
    for (let at = start; at < end; ) {
      const token = tokens[at];
      const call = foreignCalls.get(at);
      const jump = this.jumps.get(at);
      const missing = inner && at === start ? undefined : omissions.get(at);
      const name = this.names.of(token);
      if (missing !== undefined) parts.push([missing]);
      if (jump?.literal)
        parts.push([
          { line: jump.literal.line, restarts: tokens[at - 1].text === 'RUN', written: this.verbatim(jump) },
        ]);
      else parts.push(call ? this.call(call) : name ? basic`${name}` : this.verbatim({ start: at, end: at + 1 }));
      at = jump?.literal ? jump.end : (call?.end ?? at + 1);
      length += parts[parts.length - 1].length;
      if (length > LONGEST_LINE) throw new Fault(token, 'this line would be too long once ported');
    }
    return parts.flat();
  }

  /** The expression, in brackets unless it binds at least as tightly as `priority`. */
  grouped(expression: Expression, priority: number): Piece[] {
    const pieces = this.phrase(expression, true);
    return expression.priority >= priority ? pieces : basic`(${pieces})`;
  }

  private verbatim({ start, end }: Phrase): number[] {
    return this.line.tokens
      .slice(start, end)
      .flatMap(({ spaces, codes, hidden }) =>
        new Array(spaces).fill(SPACE).concat(codes, hidden ? [NUMBER_MARKER, ...hidden] : []),
      );
  }

  private literal(expression: Expression | undefined): number | undefined {
    const token =
      expression && expression.end - expression.start === 1 ? this.line.tokens[expression.start] : undefined;
    return token && /^\d{1,5}$/.test(token.text) ? Number(token.text) : undefined;
  }

  private call(call: ForeignCall): Piece[] {
    const [first, second] = call.args;
    const place = this.spanOf(call);
    switch (call.name) {
      case '+':
        return [];
      case 'TAB':
        return basic`AT ${this.grouped(second, 0)},${this.grouped(first, 0)}`;
      case 'LOG':
        return basic`LN (${this.grouped(first, 0)})`;
      case 'ASC':
        this.warn(place, "ASC is now CODE, and the ZX81's codes are not ASCII: A is 38, and 0 is 28");
        return basic`CODE (${this.grouped(first, 0)})`;
      case 'RND':
        if (!first || (this.literal(first) ?? 2) <= 1 || this.line.tokens[first.start].text === '-') return basic`RND`;
        this.warn(place, 'RND(N) was taken to give a whole number from 1 to N');
        return basic`(INT (RND*${this.grouped(first, PRIORITY.minus)})+1)`;
      default:
        this.warn(place, `${call.name} is now a slice, which stops with report 3 if the string is too short for it`);
        return this.slice(call);
    }
  }

  private slice({ name, args: [string, first, second] }: ForeignCall): Piece[] {
    const text = this.grouped(string, PRIORITY.atom);
    if (name === 'LEFT$') return basic`${text}( TO ${this.grouped(first, 0)})`;
    if (name === 'RIGHT$') return basic`${text}(LEN ${text}-${this.grouped(first, PRIORITY.product)}+1 TO )`;
    const from = this.grouped(first, 0);
    const [position, count] = [this.literal(first), this.literal(second)];
    if (!second) return basic`${text}(${from} TO )`;
    if (count === 1) return basic`${text}(${from})`;
    if (position !== undefined && count !== undefined) return basic`${text}(${from} TO ${position + count - 1})`;
    // Two slices work the position out once, which matters if RND is in it.
    return basic`${text}(${from} TO )( TO ${this.grouped(second, 0)})`;
  }
}
