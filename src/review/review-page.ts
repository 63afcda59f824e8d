// The entry of the review app, for `serve`, `report` and the demo.
import 'walker-preview';
import { ReviewApp } from './app.js';
import type { Source } from './listing.js';
import { LocalSource, type Sample } from './sources/local.js';
import { Store } from './store.js';

export { embeddedSource } from './sources/embedded.js';
export { servedSource } from './sources/served.js';

customElements.define('walker-review', ReviewApp);

const store = new Store();

export function localSource(samples: Sample[]): Source {
  return new LocalSource(store, samples);
}

/** Adds the app to the end of the page. */
export function startReview(source: Source): void {
  document.body.append(new ReviewApp(source, store));
}
