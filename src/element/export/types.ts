import type { BakeOptions } from '../../pipeline/bake.js';
import type { DownloadProgress } from '../../pipeline/url-source.js';

export interface ExportOptions extends Pick<BakeOptions, 'name' | 'cycles' | 'start' | 'duration' | 'scale'> {
  format: 'png' | 'sheet' | 'gif' | 'report' | BakeOptions['format'];
  /** Of a picture, in pixels. */
  width?: number;
  height?: number;
  /** For `sheet` and `gif`: how many phases, evenly spaced over the cycle or `loop-range`. */
  frames?: number;
  /** False leaves the floor and its shadow out of a picture. */
  floor?: boolean;
  /** A CSS colour, such as `transparent`, in place of the theme's. */
  background?: string;
  onProgress?(progress: DownloadProgress): void;
}

/** A file that is named for its model and its clip. */
export interface ExportedFile extends File {
  /** The name of the clip; in a baked model, the one that it was given there. */
  clip: string;
  /** What a bake renamed, replaced or left out, one sentence each. */
  notes: string[];
}
