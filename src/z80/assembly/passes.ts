// Assembles sources into segments, one for each ORG, passing over them until no label moves.
import { AssemblyError, Fault, type Place } from './errors.ts';
import { evaluate } from './expression.ts';
import { byte, encodeInstruction, MNEMONICS, type Values, word } from './instruction.ts';
import { operationName, type Source, type Statement, type StatementHandler, StatementReader } from './statements.ts';
import { SymbolTable } from './symbols.ts';
import { printable, quote, type Token } from './tokens.ts';

/** The bytes from one ORG up to the next. */
export interface Segment {
  place: Place;
  origin: number;
  bytes: number[];
  hasInstructions: boolean;
  hasData: boolean;
  labels: string[];
  relativeJumps: { place: Place; target: number }[];
}

export interface SegmentOptions {
  /** Where code goes before any ORG. Without it, each file must give an ORG first. */
  origin?: number;
  include?: StatementHandler['include'];
  /** Takes an undefined label as 0, with a warning. */
  allowUndefined?: boolean;
}

export interface Segments {
  segments: Segment[];
  symbols: Map<string, number>;
  errors: AssemblyError[];
  warnings: AssemblyError[];
}

const MAX_PASSES = 8;
const MAX_ERRORS = 200;
const MAX_BYTES = 0x40000;

class Pass implements StatementHandler, Values {
  readonly result: Segments = { segments: [], symbols: new Map(), errors: [], warnings: [] };
  readonly table: SymbolTable;
  readonly include: StatementHandler['include'];
  private segment: Segment | undefined;
  private place: Place = { file: '', line: 0 };
  private lineHasUndefined = false;
  private bytesEmitted = 0;

  constructor(
    sources: Source[],
    private readonly options: SegmentOptions,
    earlier?: Pass,
  ) {
    this.include = options.include;
    this.table = new SymbolTable(earlier?.table.definitions ?? new Map(), (name) => this.noteUndefined(name));
    const reader = new StatementReader(this);
    for (const source of sources) {
      this.segment = undefined;
      if (options.origin !== undefined) this.startSegment({ file: source.file, line: 1 }, options.origin);
      reader.read(source);
    }
  }

  private get here(): number {
    return this.segment ? this.segment.origin + this.segment.bytes.length : 0;
  }

  at(place: Place, work: () => void): void {
    this.place = place;
    this.lineHasUndefined = false;
    this.attempt(work);
  }

  of(expression: Token[]): number {
    return (
      this.attempt(() => evaluate(expression, { here: this.here, lookUp: (name) => this.table.lookUp(name) })) ?? 0
    );
  }

  inRange(value: number, lowest: number, highest: number, what: string): number {
    if (value >= lowest && value <= highest) return value;
    if (!this.lineHasUndefined) this.report(`${value} is out of range for ${what} (${lowest} to ${highest})`);
    return 0;
  }

  handle({ place, label, operation, operands }: Statement): void {
    const name = operationName(operation);
    if (name === 'equ') {
      this.defineConstant(label, only(operands, 'EQU'));
      return;
    }
    if (name === 'org') this.startSegment(place, this.inRange(this.of(only(operands, 'ORG')), 0, 0xffff, 'ORG'));
    if (label) {
      this.table.define(label, { place, address: this.here });
      this.currentSegment().labels.push(label);
      this.result.symbols.set(label, this.here);
    }
    if (!operation || name === 'org') return;
    if (name === 'error') {
      const words = operands.map((part) => part.map(({ text }) => text).join(' '));
      throw new Fault(printable(words.join(', ')) || 'stopped by .ERROR');
    }
    const segment = this.currentSegment();
    if (MNEMONICS.has(name)) {
      const { bytes, relativeTarget } = encodeInstruction(name, operands, this.here, this);
      if (relativeTarget !== undefined && !this.lineHasUndefined) {
        segment.relativeJumps.push({ place, target: relativeTarget });
      }
      segment.hasInstructions = true;
      this.emit(segment, bytes);
    } else {
      this.emit(segment, this.data(operation, operands));
      segment.hasData = true;
    }
  }

  private data(operation: Token, operands: Token[][]): number[] {
    const items = operands.length > 0 ? operands : [[]];
    switch (operationName(operation)) {
      case 'db':
      case 'defb':
      case 'dm':
      case 'defm':
        return items.flatMap((item) => this.valuesOfItem(item).flatMap((value) => byte(value, this)));
      case 'dw':
      case 'defw':
        return items.flatMap((item) => word(this.of(item), this));
      case 'ds':
      case 'defs': {
        if (items.length > 2) throw new Fault('DS takes a length, and perhaps a byte to fill it with');
        const length = this.inRange(this.of(items[0]), 0, 0x10000, 'DS');
        return new Array(length).fill(items[1] ? byte(this.of(items[1]), this)[0] : 0);
      }
      default:
        throw new Fault(`${quote(operation.text)} is not an instruction (a label needs a colon)`);
    }
  }

  private valuesOfItem(item: Token[]): number[] {
    if (item.length !== 1 || item[0].kind !== 'string') return [this.of(item)];
    return item[0].text.split('').map((character) => character.charCodeAt(0));
  }

  private defineConstant(name: string | undefined, expression: Token[]): void {
    if (!name) throw new Fault('EQU needs a name before it');
    this.table.define(name, { place: this.place, address: this.here, expression });
    this.result.symbols.set(name, this.table.lookUp(name));
  }

  private startSegment(place: Place, origin: number): void {
    this.segment = { place, origin, bytes: [], hasInstructions: false, hasData: false, labels: [], relativeJumps: [] };
    this.result.segments.push(this.segment);
  }

  private currentSegment(): Segment {
    if (!this.segment) throw new Fault('only EQUs and macros may come before the first ORG');
    return this.segment;
  }

  private emit(segment: Segment, bytes: number[]): void {
    this.bytesEmitted += bytes.length;
    if (this.bytesEmitted > MAX_BYTES) throw new AssemblyError(this.place, `more than ${MAX_BYTES} bytes of output`);
    for (const each of bytes) segment.bytes.push(each);
    if (this.here > 0x10000) throw new Fault('the code runs past the end of memory');
  }

  private noteUndefined(name: string): void {
    this.lineHasUndefined = true;
    this.report(`${quote(name)} is not defined`, this.options.allowUndefined ? this.result.warnings : undefined);
  }

  private attempt<T>(work: () => T): T | undefined {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      this.report(error.message);
      return undefined;
    }
  }

  private report(cause: string, list = this.result.errors): void {
    if (list.length < MAX_ERRORS) list.push(new AssemblyError(this.place, cause));
  }
}

function only(operands: Token[][], directive: string): Token[] {
  if (operands.length !== 1) throw new Fault(`${directive} takes one value`);
  return operands[0];
}

/** Faults in single lines are collected in `errors`; one that leaves the rest unreadable is thrown. */
export function assembleSegments(sources: Source[], options: SegmentOptions): Segments {
  let earlier = new Pass(sources, options);
  for (let count = 2; ; count++) {
    const pass = new Pass(sources, options, earlier);
    const before = earlier.table.definitions;
    const after = pass.table.definitions;
    const moved =
      [...after].find(([name, { address }]) => before.get(name)?.address !== address) ??
      [...before].find(([name]) => !after.has(name));
    if (!moved) return pass.result;
    const [name, { place }] = moved;
    if (count === MAX_PASSES) throw new AssemblyError(place, `${quote(name)} never settles: it depends on itself`);
    earlier = pass;
  }
}
