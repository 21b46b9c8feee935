// Runs the same generated cases on Sinclair's ROM and on our firmware, and reports where they differ.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Command, InvalidArgumentError, Option } from 'commander';
import { FIRMWARE } from '../../src/emulator/rom.ts';
import { PROJECT_ROOT, writeAtomically } from '../files.ts';
import { CORNER_CASES } from './corner-cases.ts';
import { Caller, callName, ENTRY_CALLS } from './entry-calls.ts';
import { makeKeySequence } from './key-sequences.ts';
import { NUMERIC_SUITES, recordNumericAnswers } from './numeric-suites.ts';
import { makeProgram } from './programs.ts';
import { recordAnswers } from './recording.ts';
import { compareRoom } from './room.ts';
import { firstDifference, Player, type Session } from './sessions.ts';

/** Gives, for each case, how the ROMs differ on it, or undefined if they agree. */
type Suite = (sinclair: Uint8Array, count?: number) => (string | undefined)[];

const DIFFERENCES_SHOWN = 5;

function compareSessions(sinclair: Uint8Array, sessions: Session[]): (string | undefined)[] {
  const [theirs, ours] = [new Player(sinclair), new Player(FIRMWARE)];
  const reports = new Set<string>();
  const differences = sessions.map((session) => {
    const states = theirs.play(session);
    for (const { screen = '' } of states) reports.add(/\n([0-9A-F])\/\d+ *$/.exec(screen)?.[1] ?? '');
    return firstDifference(session, states, ours.play(session));
  });
  console.log(`Reports seen: ${[...reports].filter(Boolean).sort().join(' ')}`);
  return differences;
}

function generated(make: (seed: number) => Session): Suite {
  return (sinclair, count = 2000) =>
    compareSessions(
      sinclair,
      Array.from({ length: count }, (_, seed) => make(seed)),
    );
}

const SUITES: Record<string, Suite> = {
  entries: (sinclair) => {
    const [theirs, ours] = [new Caller(sinclair), new Caller(FIRMWARE)];
    return ENTRY_CALLS.map((call) =>
      firstDifference({ ram: 16, steps: [callName(call)] }, [theirs.call(call)], [ours.call(call)]),
    );
  },
  corners: (sinclair) => compareSessions(sinclair, Object.values(CORNER_CASES)),
  room: compareRoom,
  programs: generated(makeProgram),
  keys: generated(makeKeySequence),
  ...NUMERIC_SUITES,
};

function parseCount(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('It must be a whole number above 0.');
  return Number(text);
}

const command = new Command('differential')
  .description("Compares our firmware with Sinclair's ROM.")
  .option('--rom <file>', "Sinclair's ROM", join(PROJECT_ROOT, 'roms/zx81.rom'))
  .addOption(new Option('--only <suites...>', 'run only these').choices(Object.keys(SUITES)))
  .option('--count <n>', 'generated cases in each suite', parseCount)
  .option('--record', "write the tests' fixtures instead")
  .parse();
const options = command.opts<{ rom: string; only?: string[]; count?: number; record?: boolean }>();

function readRom(path: string): Uint8Array {
  try {
    return new Uint8Array(readFileSync(path));
  } catch {
    return command.error(`Cannot read Sinclair's ROM at ${path}. Name it with --rom.`);
  }
}

const sinclair = readRom(options.rom);
if (options.record) {
  for (const [file, record] of Object.entries({ answers: recordAnswers, numbers: recordNumericAnswers })) {
    const path = join(PROJECT_ROOT, `test/firmware/fixtures/${file}.json`);
    writeAtomically(path, `${JSON.stringify(record(sinclair), undefined, 2)}\n`);
  }
} else {
  for (const name of options.only ?? Object.keys(SUITES)) {
    const results = SUITES[name](sinclair, options.count);
    const differences = results.filter((difference) => difference !== undefined);
    for (const difference of differences.slice(0, DIFFERENCES_SHOWN)) console.log(difference);
    console.log(`${name}: ${results.length - differences.length} of ${results.length} agree\n`);
    if (differences.length > 0) process.exitCode = 1;
  }
}
