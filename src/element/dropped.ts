/** Turns a drop, an `<input>` or a picker's handles into a flat list of files. */
import { WalkerError } from '../rig/errors.js';
import type { LocalFile } from '../workers/local-file.js';

/** Files from an `<input>`, a drop or a picker. A folder is searched, and paths inside it are kept. */
export type LocalFiles =
  | DataTransfer
  | Blob
  | FileSystemHandle
  | Iterable<Blob | DataTransferItem | FileSystemEntry | FileSystemHandle>;

/** Far more than any model needs; a home folder dropped by mistake is not walked to its end. */
const MOST_FILES = 20_000;

export async function gatherFiles(given: LocalFiles): Promise<LocalFile[]> {
  // Kinds are told by their members, since `instanceof` fails for a drop on another window.
  // A drop's items die with its event, so all are taken before anything is awaited.
  const listed = 'items' in given ? given.items : given;
  const roots = Array.from(Symbol.iterator in listed ? listed : [listed], (item) =>
    'getAsFile' in item ? (item.webkitGetAsEntry() ?? item.getAsFile()) : item,
  );
  const files: LocalFile[] = [];
  const pending = roots.map((item) => ({ item, folder: '' }));
  for (const { item, folder } of pending) {
    if (!item || pending.length > MOST_FILES) continue;
    const path = (item as File).webkitRelativePath || folder + ((item as File).name ?? 'model');
    const content = await contentOf(item);
    if (!Array.isArray(content)) files.push({ path, blob: content });
    else for (const inner of content) pending.push({ item: inner, folder: `${path}/` });
  }
  if (pending.length > MOST_FILES)
    throw new WalkerError('too-large', `There are more than ${MOST_FILES} files.`);
  return files;
}

type Item = Blob | FileSystemEntry | FileSystemHandle;

async function contentOf(item: Item): Promise<Blob | Item[]> {
  if ('arrayBuffer' in item) return item;
  if ('kind' in item && item.kind === 'file') return (item as FileSystemFileHandle).getFile();
  if ('isFile' in item && item.isFile)
    return new Promise((...settle) => (item as FileSystemFileEntry).file(...settle));
  const inner: Item[] = [];
  if ('kind' in item) {
    for await (const handle of (item as FileSystemDirectoryHandle).values()) inner.push(handle);
    return inner;
  }
  // A folder gives its entries in batches, and ends with an empty one.
  const reader = (item as FileSystemDirectoryEntry).createReader();
  const nextBatch = (): Promise<FileSystemEntry[]> =>
    new Promise((...settle) => reader.readEntries(...settle));
  for (let batch = await nextBatch(); batch.length > 0; batch = await nextBatch()) inner.push(...batch);
  return inner;
}
