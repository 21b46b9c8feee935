// The ZX81 has no speaker, but a program that switches VSYNC fast enough is heard through the television.
// The sync of a steady picture would buzz, so that is kept quiet.
import { SHORTEST_FRAME_SYNC, type Television } from '../television.ts';
import { PulseLevel } from './pulse-level.ts';

/** Pulses that start further apart than this are frame sync, or the start of FAST, and no tone. */
const LONGEST_TONE_PERIOD = 45_000;

export class VsyncSound extends PulseLevel {
  private readonly television: Television;
  private pulseStart = Number.NEGATIVE_INFINITY;
  private longPulseStart = Number.NEGATIVE_INFINITY;
  private isTone = false;
  /** A low tone can lock a television too, but only a picture has just one long pulse in each frame. */
  private oneLongPulseAFrame = true;

  constructor(television: Television, time: number) {
    super(time);
    this.television = television;
  }

  change(time: number, on: boolean): void {
    if (on) {
      this.isTone = time - this.pulseStart < LONGEST_TONE_PERIOD;
      this.pulseStart = time;
    } else if (time - this.pulseStart >= SHORTEST_FRAME_SYNC) {
      this.oneLongPulseAFrame = this.pulseStart - this.longPulseStart >= LONGEST_TONE_PERIOD;
      this.longPulseStart = this.pulseStart;
    }
    this.set(time, on && this.isTone && !(this.television.locked && this.oneLongPulseAFrame));
  }
}
