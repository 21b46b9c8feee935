// A signal that is high or low, averaged over each sample so that its edges need not fall on samples.

export class PulseLevel {
  private high = false;
  private sampleStart: number;
  private countedUntil: number;
  private timeHigh = 0;

  constructor(time: number) {
    this.sampleStart = time;
    this.countedUntil = time;
  }

  /** Low, as it has been since the time last asked for. */
  get silent(): boolean {
    return !this.high && this.timeHigh === 0;
  }

  set(time: number, high: boolean): void {
    if (time > this.countedUntil) {
      if (this.high) this.timeHigh += time - this.countedUntil;
      this.countedUntil = time;
    }
    this.high = high;
  }

  /** The mean level, from 0 to 1, between the time last asked for and this one. */
  levelUntil(time: number): number {
    this.set(time, this.high);
    const level = this.timeHigh / (time - this.sampleStart);
    this.sampleStart = time;
    this.timeHigh = 0;
    return level;
  }
}
