// The models that `walker-preview report` put in this page.
import type { Source } from '../listing.js';

export const embeddedSource: Source = {
  advice: 'When you are done, export your review and send that file back.',

  async watch(onListing) {
    onListing(await (await readBlock('listing')).json());
  },

  read: async (fileId) => (await readBlock(fileId)).blob(),
};

/** Each block is a script element that holds gzipped bytes, as base64. */
export async function readBlock(id: string): Promise<Response> {
  const { body } = await fetch(`data:;base64,${document.getElementById(id)!.textContent}`);
  return new Response(body!.pipeThrough(new DecompressionStream('gzip')));
}
