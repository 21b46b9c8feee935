// Rewrites one of the CPU's functions with every call in it inlined, and its busiest fields in local variables.
// It takes the small part of TypeScript that the instructions are written in, and refuses the rest.
import type { ESTree } from 'vite';
import { type Declarations, nameOf, unsupported } from './declarations.ts';

export interface Plan {
  /** Fields of the CPU with a value that is known beforehand. */
  known: Record<string, string>;
  /** Fields to hold in local variables, and to store round each call that is not inlined. */
  cached: string[];
  /** Routines that stay calls. */
  called: string[];
}

interface Scope {
  /** The JavaScript that stands for each parameter and variable. */
  names: Map<string, string>;
  /** The statements for `return value`. */
  leave(value: string | undefined): string;
}

/** A literal, or a name that is bound once. */
const STEADY = /^(-?\d+|\(-\d+\)|true|false|cpu|\w+_\d+)$/;

export class Inliner {
  /** The constants that the output refers to by name. */
  readonly tables = new Set<string>();
  private lines: string[] = [];
  /** A block's variables are used again after it, which keeps the engine's stack frame small. */
  private variablesInUse = 0;
  private mostInUse = 0;
  private readonly variables = new Set<string>();
  private readonly declarations: Declarations;
  private readonly plan: Plan;

  constructor(declarations: Declarations, plan: Plan) {
    this.declarations = declarations;
    this.plan = plan;
  }

  /** The source of the function `name`, whose first parameter is the CPU. */
  rewrite(name: string): string {
    const { params, body } = this.declarations.routines.get(name) as ESTree.Function;
    const names = new Map(params.map(nameOf).map((each) => [each, each === 'cpu' ? each : `${each}_0`]));
    const leave = (value = ''): string => `${this.store()} return ${value};`;
    const code = this.block(body as ESTree.Node, { names, leave });
    const fields = `let { ${this.plan.cached} } = cpu, ${[...this.variables]};`;
    return `function ${name}(${[...names.values()]}) {\n${fields}\n${code}\n${this.store()}\n}`;
  }

  private store(): string {
    return this.plan.cached.map((field) => `cpu.${field} = ${field};`).join(' ');
  }

  /** A name with an underscore is bound once, and one with a dollar sign may change. */
  private fresh(changes = false): string {
    const name = `v${changes ? '$' : '_'}${this.variablesInUse++}`;
    this.variables.add(name);
    this.mostInUse = Math.max(this.mostInUse, this.variablesInUse);
    return name;
  }

  private hold(value: string): string {
    if (STEADY.test(value)) return value;
    const name = this.fresh();
    this.lines.push(`${name} = ${value};`);
    return name;
  }

  /** The statements that `write` emits, kept out of the present block. */
  private capture<Result>(write: () => Result): [string[], Result] {
    const outer = this.lines;
    const inner: string[] = [];
    this.lines = inner;
    const result = write();
    this.lines = outer;
    return [inner, result];
  }

  private block(node: ESTree.Node | ESTree.Node[], scope: Scope): string {
    const inner = { ...scope, names: new Map(scope.names) };
    const statements = Array.isArray(node) ? node : node.type === 'BlockStatement' ? node.body : [node];
    const { variablesInUse } = this;
    const [lines] = this.capture(() => statements.map((statement) => this.statement(statement, inner)));
    this.variablesInUse = variablesInUse;
    return `{\n${lines.join('\n')}\n}`;
  }

  private statement(node: ESTree.Node, scope: Scope): void {
    const emit = (line: string): unknown => this.lines.push(line);
    if (node.type === 'ExpressionStatement') this.expression(node.expression, scope);
    else if (node.type === 'BlockStatement') emit(this.block(node, scope));
    else if (node.type === 'BreakStatement') emit('break;');
    else if (node.type === 'ReturnStatement')
      emit(scope.leave(node.argument ? this.expression(node.argument, scope) : undefined));
    else if (node.type === 'VariableDeclaration')
      for (const each of node.declarations) this.declare(each, node.kind, scope);
    else if (node.type === 'IfStatement') {
      const test = this.expression(node.test, scope);
      if (test === 'false' || test === 'true')
        emit(this.block((test === 'true' ? node.consequent : node.alternate) ?? [], scope));
      else emit(`if (${test}) ${this.block(node.consequent, scope)} else ${this.block(node.alternate ?? [], scope)}`);
    } else if (node.type === 'SwitchStatement') {
      emit(`switch (${this.expression(node.discriminant, scope)}) {`);
      for (const { test, consequent } of node.cases) {
        emit(`${test ? `case ${this.expression(test, scope)}` : 'default'}: ${this.block(consequent, scope)}`);
      }
      emit('}');
    } else if (node.type === 'DoWhileStatement') {
      const [before, test] = this.capture(() => this.expression(node.test, scope));
      if (before.length > 0) throw unsupported(node.test);
      emit(`do ${this.block(node.body, scope)} while (${test});`);
    } else throw unsupported(node);
  }

  private declare({ id, init }: ESTree.VariableDeclarator, kind: string, scope: Scope): void {
    const value = init ? this.expression(init, scope) : '0';
    if (id.type === 'ObjectPattern' && value === 'cpu' && kind === 'const') {
      for (const each of id.properties) {
        if (each.type !== 'Property') throw unsupported(each);
        scope.names.set(nameOf(each.value), this.hold(this.field(nameOf(each.key))));
      }
    } else if (kind === 'const') scope.names.set(nameOf(id), this.hold(value));
    else {
      scope.names.set(nameOf(id), this.fresh(true));
      this.lines.push(`${scope.names.get(nameOf(id))} = ${value};`);
    }
  }

  /** Emits the effects of an expression, and returns JavaScript without effects for its value. */
  private expression(node: ESTree.Node, scope: Scope): string {
    switch (node.type) {
      case 'Literal':
        return String(node.value);
      case 'ThisExpression':
        return 'cpu';
      case 'Identifier':
        return scope.names.get(node.name) ?? this.constant(node.name, scope);
      case 'UnaryExpression':
        return `(${node.operator}${this.expression(node.argument, scope)})`;
      case 'BinaryExpression':
        return fold(node.operator, this.inOrder([node.left, node.right], scope));
      case 'LogicalExpression':
      case 'ConditionalExpression':
        return this.choice(node, scope);
      case 'MemberExpression': {
        const object = this.expression(node.object, scope);
        if (node.computed) return `${object}[${this.expression(node.property, scope)}]`;
        return object === 'cpu' ? this.field(nameOf(node.property)) : `${object}.${nameOf(node.property)}`;
      }
      case 'AssignmentExpression':
        return this.assign(node, scope);
      case 'CallExpression':
        return this.call(node, scope);
      default:
        throw unsupported(node);
    }
  }

  /** Holds each value that the effects of a later expression might change. */
  private inOrder(nodes: ESTree.Node[], scope: Scope): string[] {
    let values: string[] = [];
    for (const node of nodes) {
      const { mostInUse } = this;
      this.mostInUse = this.variablesInUse;
      const [effects, value] = this.capture(() => this.expression(node, scope));
      if (effects.length > 0) {
        // The values are held across those effects, so not in a variable that one of their blocks has finished with.
        this.variablesInUse = this.mostInUse;
        values = values.map((earlier) => this.hold(earlier));
      }
      this.mostInUse = Math.max(this.mostInUse, mostInUse);
      this.lines.push(...effects);
      values.push(value);
    }
    return values;
  }

  private choice(node: ESTree.LogicalExpression | ESTree.ConditionalExpression, scope: Scope): string {
    const isLogical = node.type === 'LogicalExpression';
    const test = this.expression(isLogical ? node.left : node.test, scope);
    const [effects, [first, second]] = this.capture(() =>
      this.inOrder(isLogical ? [node.right] : [node.consequent, node.alternate], scope),
    );
    if (effects.length > 0) throw unsupported(node);
    return isLogical ? `(${test} ${node.operator} ${first})` : `(${test} ? ${first} : ${second})`;
  }

  private constant(name: string, scope: Scope): string {
    const value = this.declarations.constants.get(name)?.value;
    if (value?.type === 'Literal' || value?.type === 'BinaryExpression') return this.expression(value, scope);
    this.tables.add(name);
    return name;
  }

  private field(name: string): string {
    const { known, cached } = this.plan;
    if (name in known) return known[name];
    if (this.declarations.routines.has(`get ${name}`)) return this.inline(`get ${name}`, []);
    return cached.includes(name) ? name : `cpu.${name}`;
  }

  private assign({ left, operator, right }: ESTree.AssignmentExpression, scope: Scope): string {
    const value =
      operator === '='
        ? this.expression(right, scope)
        : fold(operator.slice(0, -1), this.inOrder([left, right], scope));
    const setter = left.type === 'MemberExpression' && !left.computed ? `set ${nameOf(left.property)}` : '';
    if (this.declarations.routines.has(setter)) return this.inline(setter, [value]);
    this.lines.push(`${this.expression(left, scope)} = ${value};`);
    return 'undefined';
  }

  private call({ callee, arguments: args }: ESTree.CallExpression, scope: Scope): string {
    const isMember = callee.type === 'MemberExpression';
    const target = isMember ? `${this.expression(callee.object, scope)}.${nameOf(callee.property)}` : nameOf(callee);
    const name = target.replace(/^cpu\./, '.');
    const values = this.inOrder(args, scope);
    if (this.declarations.routines.has(name) && !this.plan.called.includes(name)) return this.inline(name, values);
    this.lines.push(this.store());
    const result = this.hold(`${target}(${values})`);
    this.lines.push(this.plan.cached.map((field) => `${field} = cpu.${field};`).join(' '));
    return result;
  }

  private inline(name: string, values: string[]): string {
    const { params, body } = this.declarations.routines.get(name) as ESTree.Function;
    const statements = body?.body ?? [];
    const names = new Map(params.map((param, index) => [nameOf(param), this.hold(values[index])]));
    const label = `routine${this.variablesInUse}`;
    const result = this.fresh(true);
    let leavesEarly = false;
    const leave = (value: string | undefined): string => {
      leavesEarly = true;
      return `${value ? `${result} = ${value}; ` : ''}break ${label};`;
    };
    const scope = { names, leave };
    const last = statements.at(-1);
    const final = last?.type === 'ReturnStatement' ? last.argument : null;
    const [lines, value] = this.capture(() => {
      for (const statement of final ? statements.slice(0, -1) : statements) this.statement(statement, scope);
      return final ? this.expression(final, scope) : '0';
    });
    if (!leavesEarly) this.lines.push(...lines);
    else this.lines.push(`${label}: {`, ...lines, `${result} = ${value};`, '}');
    return leavesEarly ? result : value;
  }
}

function fold(operator: string, [left, right]: string[]): string {
  if (operator === '|' && /^\d+$/.test(left) && /^\d+$/.test(right)) return String(Number(left) | Number(right));
  return right === '0' && '+-|'.includes(operator) ? left : `(${left} ${operator} ${right})`;
}
