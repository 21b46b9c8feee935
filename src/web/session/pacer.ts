// Turns the display's timestamps into emulated time, so that the machine keeps true speed at any refresh rate.

/** Time beyond this, lost to a hidden tab or a stalled host, is dropped and not caught up. */
const LONGEST_STEP_MS = 100;

export class Pacer {
  private last = Number.NaN;

  /** The seconds to emulate for a display frame stamped `now`, in milliseconds. */
  advance(now: number): number {
    const gap = now - this.last;
    this.last = now;
    return gap > 0 ? Math.min(gap, LONGEST_STEP_MS) / 1000 : 0;
  }

  restart(): void {
    this.last = Number.NaN;
  }
}
