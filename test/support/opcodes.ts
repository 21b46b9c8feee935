// Machine code for the assembler's and disassembler's tests.

export const ORIGIN = 0x8000;

export function readerOf(bytes: number[]) {
  return (address: number) => bytes[address - ORIGIN] ?? 0;
}

/** Every opcode under every prefix, each followed by operand bytes. */
export function everyEncoding(): number[][] {
  const prefixes = [[], [0xcb], [0xed], [0xdd], [0xfd], [0xdd, 0xcb, 0x9c], [0xfd, 0xcb, 0x05]];
  const isPrefix = (before: number[], byte: number) =>
    before.length === 0
      ? [0xcb, 0xdd, 0xed, 0xfd].includes(byte)
      : byte === 0xcb && [0xdd, 0xfd].includes(before.at(-1));
  return prefixes.flatMap((prefix) =>
    Array.from({ length: 256 }, (_, opcode) => opcode)
      .filter((opcode) => !isPrefix(prefix, opcode))
      .map((opcode) => [...prefix, opcode, 0xa5, 0x3c]),
  );
}
