// Looks for runs of bytes that our image has in common with another. It tells only where they lie in ours.

export const RUN_LENGTH = 24;

/** Where programs rely on the very bytes, or on the address and time of each instruction. Both ends are included. */
const FIXED_BY_PROGRAMS: readonly (readonly [first: number, last: number])[] = [
  [0x0038, 0x0048], // the maskable interrupt
  [0x0066, 0x007d], // the non-maskable interrupt
  [0x007e, 0x01fb], // the key and keyword tables
  [0x0207, 0x02ba], // the display
  [0x02bb, 0x02e6], // the keyboard scan
  [0x1e00, 0x1fff], // the glyphs
];

export interface SharedRun {
  address: number;
  length: number;
}

/** Every stretch of `ours`, outside the fixed parts, that is made of runs of `length` bytes found anywhere in `theirs`. */
export function sharedRuns(ours: Uint8Array, theirs: Uint8Array, length = RUN_LENGTH): SharedRun[] {
  const other = Buffer.from(theirs);
  const runs: SharedRun[] = [];
  for (let address = 0; address + length <= ours.length; address++) {
    if (FIXED_BY_PROGRAMS.some(([first, last]) => address <= last && address + length > first)) continue;
    if (!other.includes(Buffer.from(ours.subarray(address, address + length)))) continue;
    const previous = runs.at(-1);
    if (previous && previous.address + previous.length === address + length - 1) previous.length++;
    else runs.push({ address, length });
  }
  return runs;
}
