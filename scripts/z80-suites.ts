// npm run z80:suites -- FOLDER: runs ZEXDOC, ZEXALL and Patrik Rak's z80full, z80ccf and z80memptr from FOLDER.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { cpmHost, spectrumHost } from './z80/suite-host.ts';

const SUITES = ['zexdoc.com', 'zexall.com', 'z80full.tap', 'z80ccf.tap', 'z80memptr.tap'];
/** Twice what the longest takes. */
const MOST_T_STATES = 1e11;

function passes(path: string): boolean {
  const host = (path.endsWith('.com') ? cpmHost : spectrumHost)(readFileSync(path));
  const tStates = host.run(MOST_T_STATES);
  const lines = host.output.split(/[\r\n]+/);
  const failures = lines.filter((line) => /ERROR|FAILED|Expected/.test(line));
  const passed = failures.length === 0 && /Tests complete|all tests passed/.test(host.output);
  const count = lines.filter((line) => line.trimEnd().endsWith('OK')).length;
  console.log([`${path}: ${passed ? 'passed' : 'FAILED'}, ${count} groups OK, ${tStates} T`, ...failures].join('\n'));
  return passed;
}

const [folder, ...only] = process.argv.slice(2);
const paths = (only.length > 0 ? only : SUITES).map((name) => join(folder ?? '', name));
const missing = paths.filter((path) => !existsSync(path));
if (!folder) console.error(`Usage: npm run z80:suites -- FOLDER [FILE...]\nFOLDER holds ${SUITES.join(', ')}.`);
else for (const path of missing) console.error(`${path} is missing`);
const results = paths.filter(existsSync).map(passes);
if (missing.length > 0 || results.includes(false)) process.exitCode = 1;
