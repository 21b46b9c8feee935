// Files that are not ours to ship. A test that needs one skips without it, and its title says so.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describe, it } from 'vitest';

const folders = {
  ZX81_CORPUS: process.env.ZX81_CORPUS,
  ZX81_SHARED: process.env.ZX81_SHARED ?? fileURLToPath(new URL('../../../shared', import.meta.url)),
};

/** Declares a suite that needs `path` from the folder named by an environment variable. `body` gets the full path. */
export function describeWith(
  variable: keyof typeof folders,
  path: string,
  title: string,
  body: (path: string) => void,
) {
  const folder = folders[variable];
  if (folder && existsSync(join(folder, path))) describe(title, () => body(join(folder, path)));
  else skipSuite(title, `no ${path} in ${variable}`);
}

export function skipSuite(title: string, reason: string) {
  process.stderr.write(`Skipped "${title}": ${reason}\n`);
  it(`${title} (${reason})`, ({ skip }) => skip());
}

export function describeWithSinclairRom(title: string, body: (rom: Uint8Array) => void) {
  describeWith('ZX81_CORPUS', 'others/zx81.rom', title, (path) => body(new Uint8Array(readFileSync(path))));
}
