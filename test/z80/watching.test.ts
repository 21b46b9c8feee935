import { expect, test } from 'vitest';
import { recordingCpu } from './support/recording-cpu.ts';

const PREFIXES = [[], [0xcb], [0xed], [0xdd], [0xdd, 0xcb, 0x01]];
const LONGEST_INSTRUCTION = 23;

test('whenever watching starts, the later cycles are reported and the instruction does the same', () => {
  const rig = recordingCpu();
  const data = Uint8Array.from({ length: 0x400 }, (_, index) => index * 37 + (index >> 8) + 1);
  const outcome = (code: number[], f: number, watchFrom: number, from: number) => {
    rig.bytes.set([...code, 0x12, 0x40]);
    rig.bytes.set(data, 0x4000);
    rig.cpu.reset();
    Object.assign(rig.cpu, { clock: 0, f, watchFrom, hl: 0x4080, bc: 0x4100, de: 0x4200, ix: 0x4300, sp: 0x4380 });
    rig.accesses.length = 0;
    rig.cpu.run(0);
    return JSON.stringify([rig.accesses.filter(({ time }) => time >= from), rig.cpu.snapshot(), rig.cpu.clock]);
  };
  const wrong: string[] = [];
  for (const prefix of PREFIXES) {
    for (let opcode = 0; opcode < 256; opcode++) {
      const code = [...prefix, opcode];
      for (let from = 12; from <= LONGEST_INSTRUCTION; from++) {
        // Both values of the flags, so that each condition is met.
        for (const f of [0x00, 0xff]) {
          if (outcome(code, f, from, from) !== outcome(code, f, 0, from)) wrong.push(`${code} from ${from}`);
        }
      }
    }
  }
  expect(wrong).toEqual([]);
});
