/** Milliseconds. Unlike the clock, it does not count the time that other programs take. */
export function processorTime(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** Milliseconds of processor time that `work` takes. */
export function timed(work: () => unknown): number {
  const start = processorTime();
  work();
  return processorTime() - start;
}

export function median(values: number[]): number {
  return values.toSorted((low, high) => low - high)[values.length >> 1];
}
