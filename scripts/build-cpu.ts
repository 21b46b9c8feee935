// npm run build:cpu: writes the CPU's fast loop, which is its ordinary source with every call inlined.
// JavaScript engines stop inlining long before the end of a 256-way switch, and that costs more than half the speed.
import { readdirSync } from 'node:fs';
import { join, relative } from 'node:path';
import { PROJECT_ROOT, writeAtomically } from './files.ts';
import { readDeclarations } from './inliner/declarations.ts';
import { Inliner, type Plan } from './inliner/inliner.ts';

const Z80 = join(PROJECT_ROOT, 'src/z80');
const GENERATED = join(Z80, 'generated');

/**
 * These get functions of their own, since V8 will not optimise one with more than 60 kB of bytecode. They keep their
 * watching, so that the loop can run closer to the time at which that starts.
 */
const PREFIXED = ['runIndexedInstruction', 'runExtendedInstruction'];

const PLAN: Plan = {
  known: { watched: 'false' },
  cached: ['pc', 'clock', 'refreshCounter', 'residue'],
  called: PREFIXED,
};

const instructionFiles = readdirSync(join(Z80, 'instructions')).map((name) => `instructions/${name}`);
const declarations = readDeclarations(['registers.ts', 'cpu.ts', ...instructionFiles].map((name) => join(Z80, name)));
const main = new Inliner(declarations, PLAN);
const prefixed = new Inliner(declarations, { ...PLAN, known: {}, cached: [] });
const functions = [`export ${main.rewrite('runInstructions')}`, ...PREFIXED.map((name) => prefixed.rewrite(name))];

// An engine folds a module's own constants into its code, but not those that it imports.
const tables = [...new Set([...main.tables, ...prefixed.tables])].map((name) => {
  const file = relative(GENERATED, declarations.constants.get(name)?.file ?? '').replaceAll('\\', '/');
  return `import { ${name} as imported${name} } from '${file}';\nconst ${name} = imported${name};`;
});
const header = '// @ts-nocheck\n// Made by scripts/build-cpu.ts.';
writeAtomically(join(GENERATED, 'fast-loop.ts'), `${[header, ...tables, ...functions].join('\n')}\n`);
