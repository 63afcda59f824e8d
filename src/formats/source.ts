import type { Clip } from '../rig/clip.js';
import type { Axis } from '../rig/conventions.js';
import type { Rig } from '../rig/rig.js';
import type { Surface } from '../rig/surface.js';

/** Where a model's bytes come from. Each platform supplies one; the readers know nothing else. */
export interface FileSource {
  /** What to call the main file in messages. */
  name: string;
  /** Where the main file is, with forward slashes, if `name` does not say. */
  path?: string;
  /** True when each file that is asked for costs a request to a server. */
  isRemote?: boolean;
  /** The main file. Rejects with a `WalkerError`. */
  readMain(): Promise<Uint8Array>;
  /**
   * A file beside the main one, by a relative path with forward slashes and no percent-encoding, or by
   * an absolute URL that the main file itself gives. Undefined when there is no such file.
   */
  readSidecar(path: string): Promise<Uint8Array | undefined>;
  /**
   * The files that may belong to a Minecraft model, by paths that `readSidecar` then takes. Undefined
   * where folders cannot be listed.
   */
  listPack?(): Promise<string[] | undefined>;
  /** What the source itself has to report, asked once the model has been read. */
  warnings?(): string[];
}

/** One file of a zip, of a folder, or of several that were picked together. */
export interface BundleEntry {
  /** From the top of the bundle, or a bare file name. */
  path: string;
  /** Other readings of a path whose encoding is not known. */
  aliases?: string[];
  /** In bytes, where that is known before reading. */
  size?: number;
  /** All of the file. Given `wanted`, it may stop after that many bytes. */
  read(wanted?: number): Promise<Uint8Array>;
}

/** A model's files just as they were read, for writing it out again with nothing lost. */
export interface Original {
  bytes: Uint8Array;
  /** The model's other files, by path. */
  sidecars: Map<string, Uint8Array>;
  source: FileSource;
  /** True when all of these came out of a zip. */
  isZipped: boolean;
}

/** What draws a glTF file. Each takes the file's rig, which may have lost meshes or gained clips since. */
export interface GltfMaterials {
  /** Whether the stage can draw it without Babylon's PBR. */
  arePlain(rig: Rig): boolean;
  surfacesOf(rig: Rig): Surface[];
  /** For Babylon's loader. */
  glbOf(rig: Rig): Promise<Uint8Array>;
}

export interface ReadResult {
  rig: Rig;
  /** Absent for a rig that was built in code. */
  original?: Original;
  /** The way the rig faces, where the file says so, as a GLB baked from a `rig.json` does. */
  forward?: Axis;
  /** By the names of nodes, where the reader made the legs itself. */
  legs?: { hip: string; foot: string }[];
  materials?: GltfMaterials;
  /** For a file that was read by way of glTF: that GLB, clips and all, which a bake starts from. Its lengths are the file's. */
  converted?: Uint8Array;
  /** Where the file names a unit of its own. */
  metresPerUnit?: number;
  /** For a Blockbench or Bedrock model: the clips of a parsed `.animation.json`, played on its bones. */
  playAnimations?(file: Record<string, unknown>): Promise<{ clips: Clip[]; warnings: string[] }>;
  /** The paths of files that a `rig.json` names as geometry, and that hold none that can be read. */
  unreadable?: string[];
  /** The paths of files that were looked into, and turned out not to be this model's. */
  unrelated?: string[];
  /** What the file holds that has no bearing on a preview, and that a GLB made from `rig` lacks. A sentence each. */
  omissions?: string[];
  /** What was missing or ignored, one plain sentence each. The rest still plays. */
  warnings: string[];
}
