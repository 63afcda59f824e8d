/**
 * While the solver is on its way, the page fetches the first model and streams it over, which saves a round trip.
 * The port carries a `Head`, the pieces of the body and then undefined; or null at a failure. Any answer cancels.
 */
import type { FetchInit, Fetched } from '../pipeline/url-source.js';

type Head = Pick<Fetched, 'ok' | 'status' | 'url'> & { headers: [string, string][] };

export function sendDownload(url: string, init: FetchInit): MessagePort {
  const { port1, port2 } = new MessageChannel();
  const controller = new AbortController();
  port1.onmessage = () => controller.abort();
  const write = (message: Head | Uint8Array | undefined | null): void => port1.postMessage(message);
  void fetch(url, { ...init, signal: controller.signal })
    .then(({ ok, status, url, headers, body }) => {
      write({ ok, status, url, headers: [...headers] });
      return body?.pipeTo(new WritableStream({ write }));
    })
    .then(
      () => write(undefined),
      () => write(null),
    )
    .finally(() => port1.close());
  return port2;
}

/** Undefined if the page got no answer. The solver may yet, since a page's security policy does not bind it. */
export function receiveDownload(port: MessagePort, signal: AbortSignal): Promise<Fetched | undefined> {
  const stop = (): void => port.postMessage(0);
  signal.addEventListener('abort', stop);
  const source: UnderlyingDefaultSource<Uint8Array<ArrayBuffer>> = {
    start(body) {
      port.onmessage = ({ data }) =>
        data ? body.enqueue(data) : data === null ? body.error() : body.close();
    },
    cancel() {
      stop();
      port.onmessage = null;
    },
  };
  return new Promise((resolve) => {
    port.onmessage = ({ data: head }: MessageEvent<Head | null>) =>
      resolve(
        head ? { ...head, headers: new Headers(head.headers), body: new ReadableStream(source) } : undefined,
      );
  });
}
