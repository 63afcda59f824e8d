/**
 * While the solver is on its way, the page fetches the first model and streams it over, which saves a round trip.
 * The port carries a `Head`, the pieces of the body and then undefined; or null at a failure. The answer `true` asks
 * for the next piece, so that a fast line cannot hold up the page, and `false` cancels.
 */
import type { FetchInit, Fetched } from '../pipeline/url-source.js';

type Head = Pick<Fetched, 'ok' | 'status' | 'url'> & { headers: [string, string][] };

export function sendDownload(url: string, init: FetchInit): MessagePort {
  const { port1, port2 } = new MessageChannel();
  const controller = new AbortController();
  let proceed: (() => void) | undefined;
  port1.onmessage = ({ data }) => {
    if (!data) controller.abort();
    proceed?.();
  };
  const send = async (): Promise<void> => {
    const {
      ok,
      status,
      url: found,
      headers,
      body,
    } = await fetch(url, { ...init, signal: controller.signal });
    port1.postMessage({ ok, status, url: found, headers: [...headers] } satisfies Head);
    const reader = body?.getReader();
    for (let piece; (piece = (await reader?.read())?.value);) {
      port1.postMessage(piece);
      await new Promise<void>((resolve) => (proceed = resolve));
    }
  };
  // The port stays open: closed before its other end is handed over, it loses its messages in Firefox.
  void send()
    .catch(() => null)
    .then((end) => port1.postMessage(end));
  return port2;
}

/** Undefined if the page got no answer. The solver may yet, since a page's security policy does not bind it. */
export function receiveDownload(port: MessagePort, signal: AbortSignal): Promise<Fetched | undefined> {
  const cancel = (): void => port.postMessage(false);
  signal.addEventListener('abort', cancel);
  const source: UnderlyingDefaultSource<Uint8Array<ArrayBuffer>> = {
    start(body) {
      port.onmessage = ({ data }) => {
        if (!data) return data === null ? body.error() : body.close();
        body.enqueue(data);
        port.postMessage(true);
      };
    },
    cancel() {
      cancel();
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
