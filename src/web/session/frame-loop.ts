// Runs a session once for each display frame, while it is neither paused nor out of sight.
import { Pacer } from './pacer.ts';
import type { Session } from './session.ts';

/** The most of one display frame that goes on emulation, so that the page stays responsive at any speed. */
const BUDGET_MS = 12;
/** More, while someone waits for the machine to catch up. */
const HURRY_BUDGET_MS = 40;
const SLICE_SECONDS = 0.1;
const HURRY_SLICE_SECONDS = 0.02;
const GLANCE_MS = 300;

export class FrameLoop {
  private readonly pacer = new Pacer();
  private request = 0;
  private glances: ReturnType<typeof setInterval> | undefined;
  private running = false;

  constructor(private readonly session: Session) {}

  setRunning(running: boolean): void {
    if (running === this.running) return;
    this.running = running;
    this.pacer.restart();
    cancelAnimationFrame(this.request);
    clearInterval(this.glances);
    if (!running) return;
    this.request = requestAnimationFrame(this.tick);
    this.glances = setInterval(() => this.session.glance.send(), GLANCE_MS);
  }

  private readonly tick = (now: number): void => {
    const { session } = this;
    this.request = requestAnimationFrame(this.tick);
    const elapsed = this.pacer.advance(now);
    const began = performance.now();
    const { speed } = session;
    let owed = elapsed > 0 ? elapsed * speed : 0;
    while (owed > 0 && this.running && session.speed === speed) {
      const slice = Math.min(owed, SLICE_SECONDS);
      session.run(slice);
      owed -= slice;
      if (owed > 0 && performance.now() - began > BUDGET_MS) break;
    }
    // Nobody should wait for a memory test, or for a ROM that reads keys more slowly than they were typed.
    while (this.running && session.emulator.hurrying && performance.now() - began < HURRY_BUDGET_MS) {
      session.run(HURRY_SLICE_SECONDS);
    }
    session.frame.send();
  };
}
