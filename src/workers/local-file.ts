import type { BundleEntry } from '../formats/source.js';
import { WalkerError } from '../rig/errors.js';

/** A file from the user's own disk, as the page hands it to the solver. */
export interface LocalFile {
  /** With forward slashes. */
  path: string;
  blob: Blob;
}

export function localEntries(files: LocalFile[]): BundleEntry[] {
  return files.map(({ path, blob }) => ({
    path,
    size: blob.size,
    async read() {
      const buffer = await blob.arrayBuffer().catch(() => {
        // The model's own name is put before the cause.
        const file = files.length === 1 ? 'it' : path;
        throw new WalkerError(
          'not-found',
          `${file} has changed or moved since it was chosen. Open it again.`,
        );
      });
      return new Uint8Array(buffer);
    },
  }));
}
