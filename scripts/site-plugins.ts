// The Vite plugins that finish the site.
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join, resolve, sep } from 'node:path';
import { build, type Plugin } from 'vite';

/** Hands roms/zx81.rom to the page on the development server. No build ever reads that file. */
export function ownRom(): Plugin {
  return {
    name: 'own-rom',
    configureServer(server): void {
      const path = resolve(server.config.root, 'roms/zx81.rom');
      server.middlewares.use('/own-rom', (_, response) => {
        if (existsSync(path)) response.end(readFileSync(path));
        else response.writeHead(204).end();
      });
    },
  };
}

/** PixiJS registers these whether or not they are used. A picture has no vector shapes, masks, events or sprite sheets. */
const UNUSED_PIXI =
  /pixi\.js\/lib\/(?:.*\/)?(?:(CanvasGraphicsAdaptor|CanvasStencilMaskPipe|AlphaMaskPipe|ExtractSystem|VideoSource)|spritesheet\/init|browserAll|webworkerAll)\.mjs$/;

/** Builds with each of them replaced by an extension that extends nothing, which makes a first visit a fifth smaller. */
export function leanPixi(): Plugin {
  return {
    name: 'lean-pixi',
    apply: 'build',
    load: {
      filter: { id: UNUSED_PIXI },
      handler(id): string {
        const name = UNUSED_PIXI.exec(id)?.[1];
        return name ? `export class ${name} { static extension = { type: [] }; }` : 'export {};';
      },
    },
  };
}

/** Builds only, since the development server injects styles. Any host may be fetched from, for `?tape=`. */
export function contentSecurityPolicy(): Plugin {
  const content =
    "default-src 'self'; img-src 'self' blob: data:; media-src 'self' blob:; connect-src * blob: data:; object-src 'none'; base-uri 'none'";
  return {
    name: 'content-security-policy',
    apply: 'build',
    transformIndexHtml: (page) =>
      page.replace('<title>', `<meta http-equiv="Content-Security-Policy" content="${content}" />\n    <title>`),
  };
}

/** Writes the service worker, with the list of the site's files and a version made from their content. */
export function offlineCache(): Plugin {
  return {
    name: 'offline-cache',
    apply: 'build',
    writeBundle({ dir = '' }): void {
      const files = readdirSync(dir, { recursive: true, encoding: 'utf8' })
        .filter((file) => statSync(join(dir, file)).isFile())
        .sort();
      const hash = createHash('sha256');
      for (const file of files) hash.update(file).update(readFileSync(join(dir, file)));
      const site = { version: hash.digest('hex').slice(0, 16), files: files.map((file) => file.replaceAll(sep, '/')) };
      const worker = readFileSync(new URL('../src/web/offline/service-worker.js', import.meta.url), 'utf8');
      writeFileSync(join(dir, 'service-worker.js'), `const SITE = ${JSON.stringify(site)};\n${worker}`);
    },
  };
}

/** A classic script is read in the encoding of the page that embeds it, which need not be UTF-8. */
function asciiOnly(): Plugin {
  const escaped = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return {
    name: 'ascii-only',
    generateBundle(_, bundle): void {
      for (const file of Object.values(bundle)) {
        if (file.type === 'chunk') file.code = file.code.replace(/[\u0080-\uffff]/g, escaped);
      }
    },
  };
}

/** Adds zx-81.js, which works as a classic script, as a module and as an import. */
export function elementScript(): Plugin {
  return {
    name: 'element-script',
    apply: 'build',
    writeBundle: {
      sequential: true,
      async handler({ dir }): Promise<void> {
        const { root, logLevel } = this.environment.config;
        await build({
          root,
          logLevel,
          configFile: false,
          publicDir: false,
          plugins: [leanPixi(), asciiOnly()],
          build: {
            outDir: dir,
            emptyOutDir: false,
            target: 'es2022',
            lib: { entry: 'src/web/element/index.ts', formats: ['iife'], name: 'zx81', fileName: () => 'zx-81.js' },
          },
        });
      },
    },
  };
}
