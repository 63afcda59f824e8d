// The models of a folder, from `walker-preview serve`.
import type { ListedModel, Listing, ListingUpdate, Source } from '../listing.js';

/** Milliseconds between asking what has changed. */
const POLL_INTERVAL = 400;
const STOPPED = 'The server has stopped. This page carries on when it is started again.';

export const servedSource: Source = {
  advice: 'Save a model, and it is judged and shown again.',

  watch(onListing, chosen) {
    let listing: Listing = { title: '', models: [], omissions: [], problems: [] };
    let since = 0;
    const poll = async (): Promise<void> => {
      const update = await fetchUpdate(since, chosen()).catch(() => null);
      if (update) {
        const known = new Map([...listing.models, ...update.models].map((model) => [model.path, model]));
        listing = { ...update, models: update.paths.map((path): ListedModel => known.get(path)!) };
        since = update.revision;
        onListing(listing);
      } else if (update === null && since > 0) {
        since = 0;
        onListing({ ...listing, problems: [STOPPED] });
      }
      // A hidden tab gets no frames, so it stops polling.
      setTimeout(() => requestAnimationFrame(poll), POLL_INTERVAL);
    };
    void poll();
  },

  async read(fileId) {
    const response = await fetch(`/files/${fileId}`);
    if (!response.ok) throw new Error('it has changed since it was judged');
    return response.blob();
  },
};

/** Undefined when nothing has changed. */
async function fetchUpdate(since: number, chosen: string): Promise<ListingUpdate | undefined> {
  const response = await fetch(`/models.json?${new URLSearchParams({ since: String(since), chosen })}`);
  return response.status === 204 ? undefined : response.json();
}
