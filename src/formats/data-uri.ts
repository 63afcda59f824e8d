import { invalid } from './problems.js';

export function decodeDataUri(uri: string): Uint8Array {
  const comma = uri.indexOf(',');
  const payload = uri
    .slice(comma + 1)
    .replace(/%([\da-f]{2})/gi, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)));
  let text: string;
  try {
    text = /;base64$/i.test(uri.slice(0, comma)) ? atob(payload) : payload;
  } catch {
    throw invalid('its data URI is not valid base64');
  }
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return bytes;
}
