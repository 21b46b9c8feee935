// Collects the functions, methods and constants of the CPU's source, by name.
import { readFileSync } from 'node:fs';
import { type ESTree, parseAst } from 'vite';

export interface Declarations {
  /** Functions by name, methods as `.name`, and accessors as `get name` and `set name`. */
  routines: Map<string, ESTree.Function>;
  constants: Map<string, { value: ESTree.Expression; file: string }>;
}

export function readDeclarations(files: string[]): Declarations {
  const found: Declarations = { routines: new Map(), constants: new Map() };
  const addRoutine = (name: string, routine: ESTree.Function): void => {
    if (found.routines.has(name)) throw new Error(`The CPU has two routines called ${name}`);
    found.routines.set(name, routine);
  };
  for (const file of files) {
    for (const statement of parseAst(readFileSync(file, 'utf8'), { lang: 'ts' }).body) {
      const node = statement.type === 'ExportNamedDeclaration' ? statement.declaration : statement;
      if (node?.type === 'FunctionDeclaration' && node.id) addRoutine(node.id.name, node);
      for (const { id, init } of node?.type === 'VariableDeclaration' ? node.declarations : []) {
        if (id.type === 'Identifier' && init) found.constants.set(id.name, { value: init, file });
      }
      for (const member of node?.type === 'ClassDeclaration' ? node.body.body : []) {
        if (member.type !== 'MethodDefinition' || member.kind === 'constructor') continue;
        addRoutine((member.kind === 'method' ? '.' : `${member.kind} `) + nameOf(member.key), member.value);
      }
    }
  }
  return found;
}

export function nameOf(node: ESTree.Node): string {
  if (node.type !== 'Identifier') throw unsupported(node);
  return node.name;
}

export function unsupported(node: ESTree.Node): Error {
  return new Error(`The inliner does not take the ${node.type} at offset ${node.start} of a CPU source file`);
}
