import type { Axis } from '../anatomy/anatomy.js';
import type { Rig } from '../rig/rig.js';

/** Where a model's bytes come from. Each platform supplies one; the readers know nothing else. */
export interface FileSource {
  /** What to call the main file in messages. */
  name: string;
  /** The main file. Rejects with a `WalkerError`. */
  readMain(): Promise<Uint8Array>;
  /**
   * A file beside the main one, by a relative path with forward slashes and no percent-encoding, or by
   * an absolute URL that the main file itself gives. Undefined when there is no such file.
   */
  readSidecar(path: string): Promise<Uint8Array | undefined>;
}

/** A model's files just as they were read, for writing it out again with nothing lost. */
export interface Original {
  bytes: Uint8Array;
  /** Those that were asked for and found, by path. */
  sidecars: Map<string, Uint8Array>;
  source: FileSource;
}

export interface ReadResult {
  rig: Rig;
  /** Absent for a rig that was built in code. */
  original?: Original;
  /** The way the rig faces, where the file says so, as a GLB baked from a `rig.json` does. */
  forward?: Axis;
  /** For glTF: the file again as one self-contained, uncompressed GLB with the same node indices. */
  glb?(): Promise<Uint8Array>;
  /** What was missing or ignored, one plain sentence each. The rest still plays. */
  warnings: string[];
}
