// The tapes in a folder, and what a reference folder says of them.
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, extname, join } from 'node:path';
import { convertIndexedToRgb, decode } from 'fast-png';
import { TAPE_EXTENSIONS } from '../../src/tape/read-tape.ts';

/** A number for the colour of each dot. */
export interface Dots {
  width: number;
  height: number;
  colours: Uint8Array;
}

export interface Expected {
  /** 24 rows of 32. */
  codes: Uint8Array;
  picture: Dots;
}

export interface CorpusTape {
  sha1: string;
  name: string;
  bytes: Uint8Array;
  /** What the reference saw it use, such as `wrx` or `rom-data`. */
  needs: string[];
  /** Whether it is known to work by itself. With no reference, every tape is taken to. */
  works: boolean;
  expected?: Expected;
}

/** A reference folder holds tapes.tsv, with the columns sha1, path, needs and status, and screens/SHA1.txt and .png. */
export function readCorpus(folder: string, reference: string | undefined): CorpusTape[] {
  const tapes = existsSync(join(folder, 'tapes')) ? join(folder, 'tapes') : folder;
  const rows = reference ? readTable(join(reference, 'tapes.tsv')) : [];
  return readdirSync(tapes)
    .filter((file) => TAPE_EXTENSIONS.includes(extname(file).slice(1).toLowerCase()))
    .map((file) => {
      const bytes = new Uint8Array(readFileSync(join(tapes, file)));
      const sha1 = createHash('sha1').update(bytes).digest('hex');
      const row = rows.find((each) => each.sha1 === sha1);
      return {
        sha1,
        name: basename(row?.path ?? file),
        bytes,
        needs: row?.needs.split(',') ?? [],
        works: !row || row.status === 'ran',
        expected: reference ? readExpected(join(reference, 'screens', sha1)) : undefined,
      };
    })
    .sort((left, right) => left.name.localeCompare(right.name, 'en'));
}

function readTable(path: string): Record<string, string>[] {
  const [names, ...rows] = readFileSync(path, 'utf8')
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split('\t'));
  return rows.map((cells) => Object.fromEntries(names.map((name, column) => [name, cells[column]])));
}

function readExpected(stem: string): Expected | undefined {
  if (!existsSync(`${stem}.txt`)) return undefined;
  const codes = Uint8Array.from(Buffer.from(readFileSync(`${stem}.txt`, 'utf8').replace(/\s/g, ''), 'hex'));
  const png = decode(readFileSync(`${stem}.png`));
  const samples = png.palette ? convertIndexedToRgb(png) : png.data;
  const channels = samples.length / (png.width * png.height);
  const numbers = new Map<number, number>();
  const colours = new Uint8Array(png.width * png.height);
  for (let dot = 0; dot < colours.length; dot++) {
    let rgb = 0;
    for (let channel = 0; channel < channels; channel++) rgb = rgb * 256 + samples[dot * channels + channel];
    if (!numbers.has(rgb)) numbers.set(rgb, numbers.size);
    colours[dot] = numbers.get(rgb) ?? 0;
  }
  return { codes, picture: { width: png.width, height: png.height, colours } };
}
