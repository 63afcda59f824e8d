// Decides whether a render may write to a path.
import type { Walker } from '../../pipeline/open.js';
import { WalkerError } from '../../rig/errors.js';
import { bytesAt, entryAt, identityOf } from '../disk.js';
import { changeAt, type Change } from '../write-files.js';
import { isUnchangedRender } from './picture-file.js';

/** Refuses an input, and without `force` anything else but an earlier render. */
export function claimPicture(path: string, inputs: Walker[], force: boolean): Change {
  const change = changeAt(path);
  if (!change.stamp) return change;
  const refusal = (cause: string): WalkerError => new WalkerError('unwritable', `${path} ${cause}.`);
  const bytes = bytesAt(path);
  // By content, since a texture may have been found in another folder or case than the model names.
  const isReadBy = ({ source, original }: Walker): boolean =>
    identityOf(source) === identityOf(path) ||
    [...(original?.sidecars.values() ?? [])].some((sidecar) => bytes.equals(sidecar));
  if (entryAt(path) && inputs.some(isReadBy))
    throw refusal('is part of the input, or a copy of a part; write elsewhere');
  if (force || isUnchangedRender(bytes)) return change;
  throw refusal('exists, and is not an earlier render; write elsewhere, or pass --force to write anyway');
}
