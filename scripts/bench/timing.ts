// Timing by CPU time, with rivals taking turns so that they meet the same conditions.

const ROUNDS = 7;

/** Does some work, and returns how much. */
export type Work = () => number;

function rate(work: Work): number {
  const before = process.cpuUsage();
  const amount = work();
  const { user, system } = process.cpuUsage(before);
  return amount / ((user + system) / 1e6);
}

export function median(values: number[]): number {
  return values.toSorted((left, right) => left - right)[values.length >> 1];
}

/** Work per CPU second, warmed up. */
export function meter(work: Work): () => number {
  work();
  work();
  return () => rate(work);
}

/** Prints our median rate and, if there is a rival, its rate and the median ratio. */
export function compare(
  title: string,
  unit: string,
  ours: () => number,
  rival?: { name: string; rate: () => number },
): void {
  const rounds = Array.from({ length: ROUNDS }, () => [ours(), rival?.rate() ?? 0]);
  const [our, their] = [0, 1].map((side) => median(rounds.map((round) => round[side])).toFixed(0));
  const ratio = median(rounds.map(([left, right]) => left / right)).toFixed(2);
  console.log(`${title}: ${our} ${unit}${rival ? `; ${rival.name} ${their}; ratio ${ratio}` : ''}`);
}
