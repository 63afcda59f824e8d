/** A file from the user's own disk, as the page hands it to the solver. */
export interface LocalFile {
  /** With forward slashes. */
  path: string;
  blob: Blob;
}
