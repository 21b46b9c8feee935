import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { main } from '../../src/cli/main.ts';

/** Runs the command in this process. */
export async function zx81(...args: string[]) {
  const result = { status: -1, stdout: '', stderr: '' };
  result.status = await main(args, {
    stdout: { write: (text) => (result.stdout += text) },
    stderr: { write: (text) => (result.stderr += text) },
  });
  return result;
}

/** Makes a folder that lasts as long as the test. Returns a function that gives paths in it, and writes any contents. */
export function scratch() {
  const folder = mkdtempSync(join(tmpdir(), 'zx81-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return (name: string, contents?: string | Uint8Array) => {
    if (contents !== undefined) writeFileSync(join(folder, name), contents);
    return join(folder, name);
  };
}
