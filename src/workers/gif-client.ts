import { WalkerError } from '../rig/errors.js';
import type { GifRequest } from './gif.js';
import { solver } from './solver-client.js';

/** Hands the pictures over. `onNote` gets the number of frames done. */
export function encodeGif(request: GifRequest, onNote: (done: number) => void): Promise<Uint8Array> {
  let isHandedOver = false;
  return solver.run(async (remote) => {
    if (isHandedOver) throw new WalkerError('stalled', 'The worker stopped answering while it made the GIF.');
    // A dead worker would take the pictures with it.
    await remote.call('answer', undefined);
    isHandedOver = true;
    return remote.call('gif', request, { onNote, transfer: request.pictures });
  });
}
