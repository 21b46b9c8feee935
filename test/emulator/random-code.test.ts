import fc from 'fast-check';
import { expect, it } from 'vitest';
import { Emulator } from '../../src/emulator/emulator.ts';
import { HARDWARE_CHOICES } from '../../src/zx81/hardware.ts';
import { fuzzRuns } from '../support/fuzz.ts';

const hardware = fc.record(
  Object.fromEntries(Object.entries(HARDWARE_CHOICES).map(([name, values]) => [name, fc.constantFrom(...values)])),
  { requiredKeys: [] },
);
const code = fc.oneof(
  fc.uint8Array({ minLength: 1024, maxLength: 1024 }),
  // Prefixes without end, and the bytes that drive ports and interrupts.
  fc.array(fc.constantFrom(0xdd, 0xfd, 0xed, 0xd3, 0xdb, 0xfb, 0x76, 0xfe, 0x47), { minLength: 1, maxLength: 9 }),
);

it('random bytes run as code on any hardware, and reset brings the prompt back', () => {
  const property = fc.property(hardware, code, fc.nat(0xffff), (fitted, bytes, start) => {
    const emulator = new Emulator({ hardware: fitted });
    const { memory, cpu } = emulator.machine;
    emulator.sound.start(48_000);
    for (let address = 0; address < 0x10000; address++) memory.poke(address, bytes[address % bytes.length]);
    for (const jump of [0x4000 + (start & 0x3ff), start, start | 0xc000]) {
      Object.assign(cpu, { pc: jump, halted: false });
      emulator.run(0.05);
    }
    expect(emulator.screenCodes()).toHaveLength(24);
    emulator.sound.stop();
    emulator.reset();
    emulator.runUntil(() => emulator.atPrompt, { seconds: 10 });
    expect(emulator.screenText().trim()).toBe('K');
  });
  fc.assert(property, fuzzRuns(30));
});
