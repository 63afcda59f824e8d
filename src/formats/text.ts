/** Room for the comments and blank lines that can come before the first tag of a page. */
export const OPENING_BYTES = 1024;

/** UTF-8, or UTF-16 of either byte order. A byte-order mark is dropped. */
export function decodeText(bytes: Uint8Array): string {
  // JSON and HTML open with ASCII, so without a mark the zero byte shows the order.
  const isLittle = (bytes[0] === 0xff && bytes[1] === 0xfe) || (bytes[0] > 0 && bytes[1] === 0);
  const isBig = (bytes[0] === 0xfe && bytes[1] === 0xff) || (bytes[0] === 0 && bytes[1] > 0);
  return new TextDecoder(isLittle ? 'utf-16le' : isBig ? 'utf-16be' : 'utf-8').decode(bytes);
}

/** The start of a file as text, without leading white space. */
export function openingOf(bytes: Uint8Array): string {
  return decodeText(bytes.subarray(0, OPENING_BYTES)).trimStart();
}

export function isHtmlPage(bytes: Uint8Array): boolean {
  return /^(?=<)[^]*<(!doctype html|html|head|body|meta|title|script|div|h1|p)[\s>]/i.test(openingOf(bytes));
}

/** A comment is no JSON, but the parser is the one to say so. */
export function isJsonLike(bytes: Uint8Array): boolean {
  return /^([{[]|\/[/*])/.test(openingOf(bytes));
}

export function isJsonObject(bytes: Uint8Array): boolean {
  return openingOf(bytes).startsWith('{');
}
