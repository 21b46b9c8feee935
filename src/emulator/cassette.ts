// LOAD and SAVE, done at once from outside the machine.
import { IMAGE_START } from '../basic/system-variables.ts';
import { programsOn, type Tape } from '../tape/tape.ts';
import type { Machine } from '../zx81/machine.ts';
import { ROM_ADDRESS } from './rom.ts';

export class Cassette {
  private images: Uint8Array[] = [];
  loads = 0;

  constructor(machine: Machine) {
    machine.setTrap(ROM_ADDRESS.load, () => {
      const image = this.images.shift();
      if (!image) return;
      machine.memory.pokeBytes(IMAGE_START, image);
      machine.cpu.pc = ROM_ADDRESS.restoreDisplayMode;
      this.loads++;
      machine.stop();
    });
  }

  insert(tape: Tape): void {
    this.images = programsOn(tape).map((program) => program.image);
  }
}
