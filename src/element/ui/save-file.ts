/** Milliseconds that a download's URL is kept, since a browser may ask where to save before it reads. */
const DOWNLOAD_GRACE = 60_000;

export function saveFile(file: File): void {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement('a'), { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_GRACE);
}
