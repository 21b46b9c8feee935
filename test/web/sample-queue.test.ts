import { describe, expect, it } from 'vitest';
import { SampleQueue } from '../../src/web/sound/sample-queue.ts';

const RATE = 12_000;
const QUANTUM = 32;
const CHUNK = 64;
/** The most that a 100 Hz sine of height 1 moves in a sample is 0.052, and a fade adds 0.04. A click is a step of up to 2. */
const SMOOTH = 0.1;

/** Plays a sine for some seconds. `madeBy` says how many samples the machine has made by a time. */
function play(seconds: number, madeBy: (time: number) => number) {
  const queue = new SampleQueue(RATE);
  const output = new Float32Array(seconds * RATE);
  let made = 0;
  let longestBacklog = 0;
  for (let start = 0; start < output.length; start += QUANTUM) {
    for (; made + CHUNK <= madeBy(start / RATE); made += CHUNK) {
      queue.push(Float32Array.from({ length: CHUNK }, (_, i) => Math.cos((2 * Math.PI * 100 * (made + i)) / RATE)));
    }
    longestBacklog = Math.max(longestBacklog, queue.backlog);
    queue.pull(output.subarray(start, start + QUANTUM));
  }
  const steepest = output.reduce((most, sample, i) => Math.max(most, Math.abs(sample - (output[i - 1] ?? 0))), 0);
  const peak = (from: number, length: number) =>
    Math.max(...output.subarray(from * RATE, (from + length) * RATE).map(Math.abs));
  return { steepest, longestBacklog, peak };
}

describe('the queue of samples', () => {
  it.each([
    [30, 1],
    [60, 0.999],
    [144, 1.001],
  ])('plays without a gap from a %i Hz display whose clock runs at %f', (hertz, pace) => {
    const { steepest, longestBacklog, peak } = play(90, (time) => (Math.floor(time * hertz) / hertz) * RATE * pace);
    const quietest = Math.min(...Array.from({ length: 8900 }, (_, i) => peak(1 + i / 100, 0.006)));
    expect(quietest).toBeGreaterThan(0.99);
    expect(steepest).toBeLessThan(SMOOTH);
    expect(longestBacklog).toBeLessThan(0.12);
  });

  it('fades out when the samples stop, and in when they come again', () => {
    const { steepest, peak } = play(3, (time) => (Math.min(time, 1) + Math.max(time - 2, 0)) * RATE);
    expect([peak(1.2, 0.7), Math.round(peak(2.2, 0.1))]).toEqual([0, 1]);
    expect(steepest).toBeLessThan(SMOOTH);
  });

  it('drops a backlog without a click', () => {
    const { steepest, longestBacklog } = play(2, (time) => (time < 1 ? time : time + 30.0025) * RATE);
    expect(longestBacklog).toBeLessThanOrEqual(0.2);
    expect(steepest).toBeLessThan(SMOOTH);
  });
});
