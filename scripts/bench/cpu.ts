// The bare Z80 against the z80-emulator package. Each workload gets a process of its own.
import { readFileSync } from 'node:fs';
import { Z80 } from 'z80-emulator';
import { assemble } from '../../src/z80/assembler.ts';
import { CPM_CALL, CPM_START, cpmHost } from '../z80/suite-host.ts';
import { compare, meter, type Work } from './timing.ts';

const T_STATES = 200e6;

function rivalRunning(program: Uint8Array): Work {
  const memory = new Uint8Array(0x10000);
  memory.set(program, CPM_START);
  memory.set([0xc9, 0x00, 0xf0], CPM_CALL);
  const host = {
    tStateCount: 0,
    readMemory: (address: number): number => memory[address],
    writeMemory: (address: number, value: number): void => {
      memory[address] = value;
    },
    contendMemory: (): void => {},
    readPort: (): number => 0xff,
    writePort: (): void => {},
    contendPort: (): void => {},
  };
  const cpu = new Z80(host);
  cpu.regs.pc = CPM_START;
  return () => {
    host.tStateCount = 0;
    while (host.tStateCount < T_STATES) cpu.step();
    return host.tStateCount / 1e6;
  };
}

const [zexdoc] = process.argv.slice(2);
const program = zexdoc
  ? readFileSync(zexdoc)
  : assemble(readFileSync(new URL('mixed-workload.asm', import.meta.url), 'utf8')).bytes;
const ours = cpmHost(program);
compare(
  `Bare Z80, ${zexdoc ? 'ZEXDOC' : 'mixed workload'}`,
  'MHz',
  meter(() => ours.run(T_STATES) / 1e6),
  {
    name: 'z80-emulator',
    rate: meter(rivalRunning(program)),
  },
);
