/** The letters of code pages 437 and 850, in which Western Windows writes names, from byte 128 on. */
const DOS_LETTERS =
  'ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜø£Ø×ƒáíóúñÑªº¿®¬½¼¡«»_____ÁÂÀ©____¢¥_______ãÃ_______¤ðÐÊËÈıÍÎÏ____¦Ì_ÓßÔÒõÕµþÞÚÛÙýÝ¯´_±‗¾¶§÷¸°¨·¹³²__';
const OTHER_ENCODINGS = ['windows-1252', 'ibm866', 'shift_jis', 'gbk', 'big5', 'euc-kr'];

/** What a stored name may mean, likeliest first. Old tools use the system's encoding, and do not say which. */
export function readingsOf(name: Uint8Array): string[] {
  const unicode = decode(name, 'utf-8');
  if (unicode.length > 0) return unicode;
  const dos = Array.from(name, (byte) => DOS_LETTERS[byte - 128] ?? String.fromCharCode(byte)).join('');
  return [dos, ...OTHER_ENCODINGS.flatMap((encoding) => decode(name, encoding))];
}

const decoders: Record<string, TextDecoder> = {};

function decode(name: Uint8Array, encoding: string): string[] {
  try {
    const text = (decoders[encoding] ??= new TextDecoder(encoding)).decode(name);
    return text.includes('\ufffd') ? [] : [text];
  } catch {
    // Node can be built without the older encodings.
    return [];
  }
}
