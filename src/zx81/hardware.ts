// Which machine this is: the memory and add-ons that are fitted.
import { InputError } from '../input-error.ts';

export const T_STATES_PER_SECOND = 3_250_000;

/** The values that each setting can take. */
export const HARDWARE_CHOICES = {
  /** Kilobytes of RAM. */
  ram: [1, 2, 16, 32, 48, 56],
  hz: [50, 60],
  /** RAM at 8-16K, which 56K has in any case. */
  lowRam: [false, true],
  /** RAM that answers refresh cycles, as WRX graphics need. The internal 1K and 2K always do. */
  wrx: [false, true],
  /** Lets code run at 32-48K. */
  m1not: [false, true],
  /** Three held corners of a rectangle of keys read as the fourth too. */
  ghosting: [false, true],
} as const;

export type Hardware = { -readonly [Name in keyof typeof HARDWARE_CHOICES]: (typeof HARDWARE_CHOICES)[Name][number] };

export const DEFAULT_HARDWARE: Readonly<Hardware> = {
  ram: 16,
  hz: 50,
  lowRam: false,
  wrx: false,
  m1not: false,
  ghosting: false,
};

/** Lays `changes` over `base`, refusing any setting that no ZX81 has. */
export function completeHardware(changes: Partial<Hardware>, base: Hardware = DEFAULT_HARDWARE): Hardware {
  const hardware = { ...base };
  for (const [name, value] of Object.entries(changes)) {
    if (value === undefined) continue;
    if (!Object.hasOwn(HARDWARE_CHOICES, name)) throw new InputError(`There is no hardware setting called "${name}".`);
    const choices: readonly unknown[] = HARDWARE_CHOICES[name as keyof Hardware];
    if (!choices.includes(value)) throw new InputError(`${name} must be one of ${choices.join(', ')}, not ${value}.`);
    Reflect.set(hardware, name, value);
  }
  return hardware;
}
