// What an AY chip's registers sound like: three square waves, noise and an envelope. No program can read these
// counters, so they are no part of the machine's state, and run only while someone listens.
import { type AyChip, ENVELOPE_SHAPE } from './ay-chip.ts';

const CHANNELS = 3;
const NOISE_PERIOD = 6;
const MIXER = 7;
const VOLUME = 8;
const ENVELOPE_PERIOD = 11;
const USE_ENVELOPE = 0x10;

// Bits of the envelope's shape.
const HOLD = 1;
const ALTERNATE = 2;
const ATTACK = 4;
const CONTINUE = 8;

/** A tone can change once in this many of the chip's clocks; noise and the envelope half as often. */
const CLOCKS_PER_STEP = 8;
const LOUDEST = 15;
/** 3 dB apart. Three channels at their loudest make 1. */
const LEVELS = Float64Array.from({ length: 16 }, (_, volume) => volume && 2 ** ((volume - LOUDEST) / 2) / CHANNELS);

/** The volume after `position` of an envelope's steps, which come sixteen to a ramp. */
function envelopeVolume(shape: number, position: number): number {
  const ramp = position >> 4;
  const attack = (shape & ATTACK) !== 0;
  const alternate = (shape & ALTERNATE) !== 0;
  if (ramp > 0 && (shape & CONTINUE) === 0) return 0;
  if (ramp > 0 && shape & HOLD) return attack === alternate ? 0 : LOUDEST;
  const rising = attack !== (alternate && (ramp & 1) === 1);
  return rising ? position & 15 : LOUDEST - (position & 15);
}

/** After the first ramp every shape repeats within two more. */
function wrapEnvelope(position: number): number {
  return position < 48 ? position : 16 + ((position - 16) % 32);
}

export class AyVoice {
  readonly chip: AyChip;
  private readonly toneCounts = new Int32Array(CHANNELS);
  /** A bit for each channel. */
  private tones = 0;
  private noiseCount = 0;
  private noise = 1;
  private envelopeCount = 0;
  private envelopePosition = 0;
  private envelopeStart = -1;
  private nextStep: number;
  private level = 0;

  constructor(chip: AyChip, time: number) {
    this.chip = chip;
    this.nextStep = time;
  }

  /** The mean level, from 0 to 1, between the time last asked for and this one. */
  levelUntil(time: number): number {
    const stepLength = CLOCKS_PER_STEP * this.chip.tStatesPerClock;
    if (this.envelopeStart !== this.chip.envelopeStart) this.startEnvelope(stepLength);
    let sum = 0;
    let steps = 0;
    for (; this.nextStep < time; this.nextStep += stepLength, steps++) sum += this.step();
    if (steps > 0) this.level = sum / steps;
    return this.level;
  }

  private get envelopePeriod(): number {
    return 2 * this.periodAt(ENVELOPE_PERIOD);
  }

  private periodAt(register: number): number {
    const { registers } = this.chip;
    return registers[register] | (registers[register + 1] << 8) || 1;
  }

  /** It may have started long before anyone listened. */
  private startEnvelope(stepLength: number): void {
    this.envelopeStart = this.chip.envelopeStart;
    const steps = Math.max(0, Math.floor((this.nextStep - this.envelopeStart) / stepLength));
    this.envelopePosition = wrapEnvelope(Math.floor(steps / this.envelopePeriod));
    this.envelopeCount = steps % this.envelopePeriod;
  }

  private step(): number {
    const { registers } = this.chip;
    if (++this.noiseCount >= 2 * (registers[NOISE_PERIOD] || 1)) {
      this.noiseCount = 0;
      this.noise = (this.noise >> 1) | (((this.noise ^ (this.noise >> 3)) & 1) << 16);
    }
    if (++this.envelopeCount >= this.envelopePeriod) {
      this.envelopeCount = 0;
      this.envelopePosition = wrapEnvelope(this.envelopePosition + 1);
    }
    for (let channel = 0; channel < CHANNELS; channel++) {
      if (++this.toneCounts[channel] < this.periodAt(2 * channel)) continue;
      this.toneCounts[channel] = 0;
      this.tones ^= 1 << channel;
    }

    // A source that the mixer turns off counts as high, so a channel with both off gives its volume as a level.
    const high = (this.tones | registers[MIXER]) & (-(this.noise & 1) | (registers[MIXER] >> CHANNELS));
    let level = 0;
    for (let channel = 0; channel < CHANNELS; channel++) {
      if ((high & (1 << channel)) === 0) continue;
      const volume = registers[VOLUME + channel];
      level +=
        LEVELS[volume & USE_ENVELOPE ? envelopeVolume(registers[ENVELOPE_SHAPE], this.envelopePosition) : volume];
    }
    return level;
  }
}
