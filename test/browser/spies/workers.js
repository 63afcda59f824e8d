// Importing this makes each worker that the page starts run in-worker.js first.
const SPY = new URL('in-worker.js', import.meta.url);

/** Every worker started, oldest first. */
export const workers = { solver: [], stage: [] };
/** What reached the host page as an uncaught error or rejection. */
export const uncaught = [];

window.Worker = class extends Worker {
  isTerminated = false;

  constructor(address, options) {
    const code = `import '${SPY}'; import '${address}';`;
    super(URL.createObjectURL(new Blob([code], { type: 'text/javascript' })), options);
    workers[address.includes('solver') ? 'solver' : 'stage'].push(this);
  }

  terminate() {
    this.isTerminated = true;
    super.terminate();
  }
};
addEventListener('error', ({ message }) => uncaught.push(message));
addEventListener('unhandledrejection', ({ reason }) => uncaught.push(String(reason)));

/** Gives a command of in-worker.js to the newest worker of a kind. `hang` and `die` are never answered. */
export function order(kind, spy) {
  const { port1, port2 } = new MessageChannel();
  workers[kind].at(-1).postMessage({ spy }, [port2]);
  return new Promise((resolve) => (port1.onmessage = ({ data }) => (port1.close(), resolve(data))));
}
