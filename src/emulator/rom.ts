// Our firmware, and telling one ROM from another.
import { firmwareBase64 } from './generated/firmware.ts';
import { fromBase64 } from './plain-data.ts';

export const FIRMWARE: Uint8Array = fromBase64(firmwareBase64);

export function isFirmware(rom: Uint8Array): boolean {
  return rom === FIRMWARE || (rom.length === FIRMWARE.length && rom.every((byte, index) => byte === FIRMWARE[index]));
}

/** Addresses that mean the same in our firmware and in every edition of Sinclair's ROM. */
export const ROM_ADDRESS = {
  /** Fetched on each pass of the loop in which the editor waits for a key. */
  keyWait: 0x04cf,
  /** LOAD is about to listen, with DE at the name. */
  load: 0x0347,
  /** SAVE is about to record, with HL at the name. */
  save: 0x02fc,
  /** Where both end. */
  restoreDisplayMode: 0x0207,
} as const;

/** The CRC-32 by which ROM images are usually known, as eight hex digits. */
export function romHash(rom: Uint8Array): string {
  let crc = -1;
  for (const byte of rom) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return (~crc >>> 0).toString(16).padStart(8, '0');
}
