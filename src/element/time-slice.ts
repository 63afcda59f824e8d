/** Milliseconds after which the elements of a page leave the rest of their work for another task. */
const SLICE = 8;

let sliceStart: number | undefined;

/** Unlike a timer, a message is not held back in a hidden tab. */
function nextTask(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(0);
  return new Promise((resolve) => (port1.onmessage = resolve)).finally(() => port1.close());
}

/** Does `work` at once, unless elements have used up this task's slice. A grid of them then never blocks the page. */
export function timeSliced(work: () => void): void | Promise<void> {
  if (sliceStart === undefined) {
    sliceStart = performance.now();
    void nextTask().then(() => (sliceStart = undefined));
  }
  return performance.now() - sliceStart < SLICE ? work() : nextTask().then(() => timeSliced(work));
}
