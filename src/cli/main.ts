// The zx81 command.
import { createRequire } from 'node:module';
import { Command, CommanderError } from 'commander';
import { ListingError, MAX_DIAGNOSTICS } from '../basic/diagnostics.ts';
import { addAsmCommand } from './commands/asm.ts';
import { addBuildCommand } from './commands/build.ts';
import { addConvertCommand } from './commands/convert.ts';
import { addDisasmCommand } from './commands/disasm.ts';
import { addInfoCommand } from './commands/info.ts';
import { addListCommand } from './commands/list.ts';
import { addRunCommand } from './commands/run.ts';
import { addServeCommand } from './commands/serve.ts';
import { examples } from './options.ts';
import { type Streams, Terminal } from './terminal.ts';

const COMMANDS: ((program: Command, terminal: Terminal) => void)[] = [
  addRunCommand,
  addServeCommand,
  addBuildCommand,
  addListCommand,
  addAsmCommand,
  addConvertCommand,
  addInfoCommand,
  addDisasmCommand,
];

function furtherErrors(error: unknown): string {
  const count =
    error instanceof ListingError ? error.diagnostics.filter(({ severity }) => severity === 'error').length : 1;
  return count > 1 ? ` (the first of ${count === MAX_DIAGNOSTICS ? 'many' : count} errors)` : '';
}

/** Returns the exit status. */
export async function main(args: string[], streams: Streams = process): Promise<number> {
  const terminal = new Terminal(streams);
  const { description, version } = createRequire(import.meta.url)('zx81/package.json');
  const program = new Command('zx81')
    .description(description)
    .version(version)
    .exitOverride()
    .configureOutput({
      writeOut: (text) => streams.stdout.write(text),
      writeErr: (text) => streams.stderr.write(text),
      outputError: (text) =>
        terminal.note(
          text
            .trim()
            .replace(/^error:/, 'zx81:')
            .replaceAll('\n', ' '),
        ),
    })
    .addHelpText(
      'after',
      examples('zx81 serve', 'zx81 run hexer --until "GO FIRST"', 'zx81 build game.bas -o game.p', 'zx81 help run'),
    );
  for (const addCommand of COMMANDS) addCommand(program, terminal);
  try {
    await program.parseAsync(args, { from: 'user' });
    return 0;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode;
    terminal.note(`zx81: ${error instanceof Error ? error.message : error}${furtherErrors(error)}`);
    return 1;
  }
}
