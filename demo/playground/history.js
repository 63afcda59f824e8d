/** Milliseconds of rest that end a gesture. Browsers limit how often the history may be written. */
const REST = 400;

/** Writes entries, each a `query` and a `state`, to the browser's history: one for a whole gesture. */
export class HistoryWriter {
  /** The latest entry, and whether the browser has yet to be told of it. */
  #entry;
  #isPending = false;
  /** Names the gesture that made the present entry, while that may go on. */
  #gesture;
  #isPointerDown = false;
  #timer;

  constructor() {
    const listen = (types, listener) => types.forEach((type) => addEventListener(type, listener, true));
    listen(['pointerdown'], () => {
      this.#isPointerDown = true;
      this.#gesture = undefined;
    });
    listen(['pointerup', 'pointercancel'], () => {
      this.#isPointerDown = false;
      this.#flush();
      this.#wait();
    });
    listen(['keyup'], () => this.#flush());
  }

  /** Takes `entry` for what the present address stands for, after a load, Back or Forward. */
  start(entry) {
    this.#entry = entry;
    this.#isPending = false;
    this.#gesture = undefined;
  }

  /** Adds an entry, unless it goes on with the `gesture` that added the last one. */
  push(entry, gesture) {
    if (gesture && gesture === this.#gesture) return this.replace(entry);
    if (this.#isLatest(entry)) return;
    this.#flush();
    history.pushState(entry.state, '', entry.query);
    this.#entry = entry;
    this.#gesture = gesture;
    this.#wait();
  }

  replace(entry) {
    if (this.#isLatest(entry)) return;
    this.#entry = entry;
    this.#isPending = true;
    this.#wait();
  }

  #isLatest({ query, state }) {
    return query === this.#entry.query && state === this.#entry.state;
  }

  #wait() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      if (!this.#isPointerDown) this.#gesture = undefined;
      this.#flush();
    }, REST);
  }

  #flush() {
    if (this.#isPending) history.replaceState(this.#entry.state, '', this.#entry.query);
    this.#isPending = false;
  }
}
