// The labels and EQUs of one pass. A forward reference is answered from the pass before.
import { Fault, type Place } from './errors.ts';
import { evaluate } from './expression.ts';
import { isRegisterOrCondition } from './instruction.ts';
import { quote, type Token } from './tokens.ts';

interface Definition {
  place: Place;
  /** A label's value, or `$` for an EQU. */
  address: number;
  expression?: Token[];
}

const MAX_CHAIN = 40;

export class SymbolTable {
  readonly definitions = new Map<string, Definition>();
  private readonly known = new Map<Definition, number>();
  private readonly resolving: string[] = [];

  constructor(
    private readonly earlier: ReadonlyMap<string, Definition>,
    private readonly onUndefined: (name: string) => void,
  ) {}

  define(name: string, definition: Definition): void {
    if (isRegisterOrCondition(name)) throw new Fault(`${quote(name)} is a register or condition, so not a label`);
    const first = this.definitions.get(name)?.place;
    if (first) throw new Fault(`${quote(name)} is already defined at ${first.file}:${first.line}`);
    this.definitions.set(name, definition);
  }

  lookUp(name: string): number {
    if (isRegisterOrCondition(name)) throw new Fault(`${quote(name)} is a register or condition, so not a value`);
    const definition = this.definitions.get(name) ?? this.earlier.get(name);
    if (!definition) {
      this.onUndefined(name);
      return 0;
    }
    if (!definition.expression) return definition.address;
    const value = this.known.get(definition) ?? this.resolve(name, definition.expression, definition.address);
    this.known.set(definition, value);
    return value;
  }

  private resolve(name: string, expression: Token[], here: number): number {
    if (this.resolving.includes(name)) throw new Fault(`${quote(name)} is defined in terms of itself`);
    if (this.resolving.length > MAX_CHAIN) throw new Fault(`more than ${MAX_CHAIN} EQUs each wait for the next`);
    this.resolving.push(name);
    try {
      return evaluate(expression, { here, lookUp: (other) => this.lookUp(other) });
    } finally {
      this.resolving.pop();
    }
  }
}
