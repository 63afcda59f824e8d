import type { FileSource } from '../formats/source.js';

/** A source that asks for each file once and remembers the answers, so that two readings can be compared. */
export class CachingSource implements FileSource {
  readonly name: string;
  readonly isRemote: boolean | undefined;
  private main: Promise<Uint8Array> | undefined;
  private listing: Promise<string[] | undefined> | undefined;
  private readonly sidecars = new Map<string, Promise<Uint8Array | undefined>>();

  constructor(private readonly source: FileSource) {
    this.name = source.name;
    this.isRemote = source.isRemote;
  }

  // Readers spread a source, which would drop methods.
  readonly readMain = (): Promise<Uint8Array> => (this.main ??= this.source.readMain());

  readonly listPack = async (): Promise<string[] | undefined> => (this.listing ??= this.source.listPack?.());

  readonly readSidecar = (path: string): Promise<Uint8Array | undefined> => {
    if (!this.sidecars.has(path)) this.sidecars.set(path, this.source.readSidecar(path));
    return this.sidecars.get(path)!;
  };

  /** Whether it gives the same bytes for all that `earlier` was asked. It rejects as `readMain` does. */
  async repeats(earlier: CachingSource): Promise<boolean> {
    if (!areEqual(await this.readMain(), await earlier.readMain())) return false;
    if (earlier.listing && String(await this.listPack()) !== String(await earlier.listing)) return false;
    const answers = Array.from(earlier.sidecars, ([path, bytes]) =>
      Promise.all([this.readSidecar(path), bytes]).then(
        (pair) => areEqual(...pair),
        () => false,
      ),
    );
    return (await Promise.all(answers)).every(Boolean);
  }
}

function areEqual(one: Uint8Array | undefined, other: Uint8Array | undefined): boolean {
  if (!one || one.length !== other?.length) return one === other;
  for (let at = 0; at < one.length; at++) if (one[at] !== other[at]) return false;
  return true;
}
