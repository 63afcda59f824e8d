// Importing this makes each worker that the page starts run in-worker.js first.
const SPY = new URL('in-worker.js', import.meta.url);

/** Every worker started, oldest first. */
export const workers = { solver: [], stage: [] };
/** What reached the host page as an uncaught error or rejection. */
export const uncaught = [];

window.Worker = class extends Worker {
  isTerminated = false;
  /** It has been made to hang or die. */
  isBroken = false;

  constructor(address, options) {
    const code = `import '${SPY}'; import '${address}';`;
    super(URL.createObjectURL(new Blob([code], { type: 'text/javascript' })), options);
    workers[address.includes('solver') ? 'solver' : 'stage'].push(this);
    this.addEventListener('message', (event) => {
      if (!event.data?.isBroken) return;
      event.stopImmediatePropagation();
      this.isBroken = true;
    });
  }

  terminate() {
    this.isTerminated = true;
    super.terminate();
  }
};
addEventListener('error', ({ message }) => uncaught.push(message));
addEventListener('unhandledrejection', ({ reason }) => uncaught.push(String(reason)));

function ask(worker, spy) {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage({ spy }, [port2]);
  return new Promise((resolve) => (port1.onmessage = ({ data }) => (port1.close(), resolve(data))));
}

/** Gives a command of in-worker.js to the newest worker of a kind. `hang` and `die` are never answered. */
export const order = (kind, spy) => ask(workers[kind].at(-1), spy);

/**
 * The watchdogs count seconds with timers. While a worker is broken, such a timer fires as soon as every sound worker
 * has answered a message, so that one that is merely slow is not given up sooner than it would be.
 */
export function hurryWatchdogs() {
  const [SECOND, SHORTEST] = [1000, 50];
  const plainTimeout = setTimeout;
  window.setTimeout = (callback, delay, ...args) => {
    const running = [...workers.solver, ...workers.stage].filter(({ isTerminated }) => !isTerminated);
    const sound = running.filter(({ isBroken }) => !isBroken);
    if (delay !== SECOND || sound.length === running.length) return plainTimeout(callback, delay, ...args);
    const answers = Promise.all(sound.map((worker) => ask(worker, 'census')));
    const second = new Promise((resolve) => plainTimeout(resolve, SECOND));
    return plainTimeout(() => Promise.race([answers, second]).then(() => callback(...args)), SHORTEST);
  };
}
