// Notices code about to run at 32-48K, which the ULA would take for a display file unless M1NOT is fitted.
import { SYSVAR } from '../../basic/system-variables.ts';
import { ROM_GLYPHS } from '../../zx81/add-ons/quicksilva-characters.ts';
import type { Machine } from '../../zx81/machine.ts';
import type { Fitting } from './fitter.ts';

const START = 0x8000;
const END = 0xc000;

export class HighCodeWatcher {
  private readonly machine: Machine;
  private readonly fitting: Fitting;
  private armed = false;

  constructor(machine: Machine, fitting: Fitting) {
    this.machine = machine;
    this.fitting = fitting;
  }

  /** Watches only while there is RAM there and the question is open. */
  update(): void {
    const { machine } = this;
    const wanted = machine.hardware.ram >= 32 && !machine.hardware.m1not && this.fitting.isOpen('m1not');
    if (wanted === this.armed) return;
    this.armed = wanted;
    for (let address = START; address < END; address++) {
      if (wanted) machine.setTrap(address, this.notice);
      else machine.clearTrap(address, this.notice);
    }
  }

  private readonly notice = (): void => {
    const { cpu, memory, ula } = this.machine;
    const displayFileIsHere = memory.peekWord(SYSVAR.D_FILE) < END && memory.peekWord(SYSVAR.VARS) > START;
    // A hi-res driver executes its lines with NMI off, and with I pointing away from the ROM's glyphs.
    const isHiResLine = !ula.nmiEnabled && cpu.i !== ROM_GLYPHS >> 8;
    if (!displayFileIsHere && !isHiResLine) this.fitting.fit('m1not', true, 'the program runs code at 32-48K');
  };
}
