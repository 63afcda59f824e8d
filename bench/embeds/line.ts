// A distant line, made in the server because DevTools' throttling misses what workers fetch.
//
// Modelled: a round trip before each response, and one bandwidth that all bodies share equally.
// Not modelled: DNS, TCP's and TLS's handshakes, slow start, loss, headers, and the way up.
// It is HTTP/1.1, so the browser makes six requests at a time, where HTTP/2 would let it make them all.

export const DISTANT = { roundTrip: 100, megabits: 10 };
/** Bytes that a response sends in its turn: 4 ms of the distant line, which a timer can keep. */
const TURN = 5000;

/** Gives the pieces of a body, each when it would arrive. */
export type Line = (body: Uint8Array) => AsyncIterable<Uint8Array>;

const until = (time: number) => new Promise((wake) => setTimeout(wake, Math.max(0, time - Date.now())));

/** `roundTrip` is in milliseconds, and `megabits` are for a second. */
export function lineOf({ roundTrip, megabits }: typeof DISTANT): Line {
  const bytesPerMillisecond = (1000 * megabits) / 8;
  let freeAt = 0;
  return async function* carry(body) {
    // Counted from when each turn was due, so that a late timer wastes no bandwidth.
    let due = Date.now() + roundTrip;
    await until(due);
    for (let start = 0; start < body.length; start += TURN) {
      const piece = body.subarray(start, start + TURN);
      due = freeAt = Math.max(freeAt, due) + piece.length / bytesPerMillisecond;
      await until(due);
      yield piece;
    }
  };
}
