// zx81 info: what is on a tape.
import type { Command } from 'commander';
import { openFile } from '../../emulator/open-file.ts';
import { nameText } from '../../tape/names.ts';
import { startsItself } from '../../tape/program-image.ts';
import { formatTime, secondsOf } from '../../tape/signal.ts';
import type { Tape } from '../../tape/tape.ts';
import { naming, programPath } from '../files.ts';
import { examples } from '../options.ts';
import { readProgramFile } from '../tape-files.ts';
import type { Terminal } from '../terminal.ts';

export function addInfoCommand(program: Command, terminal: Terminal): void {
  program
    .command('info')
    .description('list the programs on a tape, and the hardware that it needs')
    .argument('<file>', 'a tape of any format, a recording, or a listing')
    .addHelpText('after', examples('zx81 info side-a.wav', 'zx81 info hexer'))
    .action(async (name: string) => {
      const path = programPath(name);
      const tape = await naming(path, async () => openFile(await readProgramFile(path), { name: path }));
      terminal.print([heading(tape), ...contents(tape)].join('\n'));
      for (const warning of tape.warnings) terminal.note(`Warning: ${warning}`);
    });
}

function heading({ title, format, blocks, snapshot }: Tape): string {
  const kind = snapshot ? `a snapshot of a ${snapshot.model.toUpperCase()}` : `.${format}`;
  const length = blocks.length > 0 ? `, ${formatTime(secondsOf(blocks))} on cassette` : '';
  return `${title.replaceAll('\n', ' ')}: ${kind}${length}`;
}

function contents({ blocks, colours, characters }: Tape): string[] {
  const lines = [];
  let number = 0;
  for (const block of blocks) {
    if (block.kind === 'signal')
      lines.push(`     ${formatTime(secondsOf([block]))} of other sound, kept for a custom loader`);
    if (block.kind !== 'program') continue;
    const name = block.nameIsGuessed ? '(no name)' : `"${nameText(block.name)}"`;
    const start = startsItself(block.image) ? 'starts itself' : 'waits for RUN';
    lines.push(`${String(++number).padStart(3)}. ${name}, ${block.image.length} bytes, ${start}`);
  }
  if (colours) lines.push('Colours: from a .col file');
  if (characters) lines.push('Characters: from a .chr file');
  return lines;
}
