import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { FrameLoop } from '../../src/web/session/frame-loop.ts';

/** A frame loop on a pretend display and clock, where a second of emulation costs the host `cost` milliseconds. */
function rig(speed = 1, cost = 0) {
  let pending: ((now: number) => void) | undefined;
  let clock = 0;
  vi.stubGlobal('requestAnimationFrame', (callback) => {
    pending = callback;
  });
  vi.stubGlobal('cancelAnimationFrame', () => {
    pending = undefined;
  });
  vi.stubGlobal('performance', { now: () => clock });
  const session = {
    speed,
    seconds: 0,
    emulator: { hurrying: false },
    frame: { send() {} },
    run(seconds) {
      session.seconds += seconds;
      clock += seconds * cost;
    },
  };
  const loop = new FrameLoop(session);
  loop.setRunning(true);
  return { session, loop, frameAt: (now: number) => pending?.(now) };
}

beforeEach(() => vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] }));
afterEach(() => vi.unstubAllGlobals().useRealTimers());

describe('FrameLoop', () => {
  it.each([30, 60, 144, 165])('keeps true speed on a %i Hz display', (hz) => {
    const { session, frameAt } = rig();
    for (let frame = 0; frame <= 10 * hz; frame++) frameAt(5000 + (frame * 1000) / hz);
    expect(session.seconds).toBeCloseTo(10, 6);
  });

  it('makes no burst after 30 s in a hidden tab', () => {
    const { session, loop, frameAt } = rig();
    frameAt(0);
    loop.setRunning(false);
    frameAt(20);
    loop.setRunning(true);
    frameAt(30_000);
    frameAt(30_020);
    expect(session.seconds).toBeCloseTo(0.02);
  });

  it('drops the time lost to a stalled host', () => {
    const { session, frameAt } = rig();
    frameAt(0);
    frameAt(30_000);
    expect(session.seconds).toBeCloseTo(0.1);
  });

  it.each([0.1, 4, 10])('runs at %d times true speed', (speed) => {
    const { session, frameAt } = rig(speed);
    for (let now = 0; now <= 1000; now += 20) frameAt(now);
    expect(session.seconds).toBeCloseTo(speed);
  });

  it('leaves the page part of each frame at unlimited speed', () => {
    const { session, frameAt } = rig(Infinity, 10);
    frameAt(0);
    frameAt(16);
    expect(session.seconds).toBeCloseTo(1.3);
  });
});
