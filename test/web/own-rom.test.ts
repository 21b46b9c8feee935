import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createServer } from 'vite';
import { expect, it, onTestFinished } from 'vitest';
import { ownRom } from '../../scripts/site-plugins.ts';

it('the development server offers roms/zx81.rom when it exists', async () => {
  const root = mkdtempSync(join(tmpdir(), 'zx81-dev-'));
  const server = await createServer({ root, configFile: false, plugins: [ownRom()], server: { port: 0, watch: null } });
  onTestFinished(async () => {
    await server.close();
    rmSync(root, { recursive: true });
  });
  await server.listen();
  const url = `${server.resolvedUrls.local[0]}own-rom`;
  expect((await fetch(url)).status).toBe(204);
  mkdirSync(join(root, 'roms'));
  writeFileSync(join(root, 'roms/zx81.rom'), 'a ROM');
  expect(await (await fetch(url)).text()).toBe('a ROM');
});
