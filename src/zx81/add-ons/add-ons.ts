// The expansion port: keeps on the machine just those add-ons that its hardware names.
import type { Hardware } from '../hardware.ts';
import type { Machine } from '../machine.ts';
import type { Peripheral } from '../peripheral.ts';
import { AyChip } from './ay-chip.ts';
import { Chr64 } from './chr64.ts';
import { Chr128 } from './chr128.ts';
import { Chroma } from './chroma.ts';
import { Paper } from './paper.ts';
import { Printer } from './printer.ts';
import { QuicksilvaCharacters } from './quicksilva-characters.ts';
import { QuicksilvaSound } from './quicksilva-sound.ts';
import { ZonX } from './zonx.ts';

type Kind = new (machine: Machine) => Peripheral;

function kindsIn({ characters, chroma, ay, printer }: Hardware): Kind[] {
  return [
    characters === 'chr64' && Chr64,
    characters === 'chr128' && Chr128,
    characters === 'quicksilva' && QuicksilvaCharacters,
    chroma && Chroma,
    ay === 'zonx' && ZonX,
    ay === 'quicksilva' && QuicksilvaSound,
    printer && Printer,
  ].filter((kind) => kind !== false);
}

export class AddOns {
  /** What has been printed, which outlasts the printer. */
  readonly paper = new Paper();
  /** The chip of whichever sound board is fitted. */
  ay: AyChip | undefined = undefined;
  chroma: Chroma | undefined = undefined;
  /** Lets a listener take the sound so far. */
  beforeSoundChanges: (() => void) | undefined = undefined;

  private readonly machine: Machine;
  private readonly fitted = new Map<Kind, Peripheral>();

  constructor(machine: Machine) {
    this.machine = machine;
    machine.peripherals.push(this.paper);
  }

  /** An add-on that stays keeps its state. */
  fit(hardware: Hardware): void {
    const { peripherals } = this.machine;
    const wanted = kindsIn(hardware);
    for (const [kind, addOn] of this.fitted) {
      if (wanted.includes(kind)) continue;
      addOn.remove?.();
      peripherals.splice(peripherals.indexOf(addOn), 1);
      this.fitted.delete(kind);
    }
    for (const kind of wanted.filter((each) => !this.fitted.has(each))) {
      const addOn = new kind(this.machine);
      this.fitted.set(kind, addOn);
      peripherals.push(addOn);
    }
    this.ay = peripherals.find((each) => each instanceof AyChip);
    this.chroma = peripherals.find((each) => each instanceof Chroma);
  }
}
