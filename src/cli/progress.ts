import type { BakeProgress } from '../formats/write/take.js';

/** Milliseconds between reports. Work that ends sooner shows none. */
const INTERVAL = 1000;
const CLEAR_LINE = '\r\x1b[K';

/** A terminal gets one line that is rewritten, and cleared by `end`. A log gets a line for each report. */
export function showProgress(stream: Pick<NodeJS.WriteStream, 'isTTY' | 'write'>): {
  onProgress: BakeProgress;
  end(): void;
} {
  let due: number | undefined;
  let isShown = false;
  return {
    onProgress(step, fraction) {
      due ??= Date.now() + INTERVAL;
      if (Date.now() < due) return;
      due = Date.now() + INTERVAL;
      isShown = true;
      const text = `${step}: ${Math.floor(100 * fraction)}%`;
      stream.write(stream.isTTY ? CLEAR_LINE + text : `${text}\n`);
    },
    end() {
      if (isShown && stream.isTTY) stream.write(CLEAR_LINE);
    },
  };
}
