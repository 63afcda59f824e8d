/** Every `code` an error can carry, with its meaning. Codes are public and never renamed. */
export const ERROR_CODES = {
  'not-found': 'The file, or one it needs, does not exist (HTTP 404 or 410, or no such path or built-in).',
  'http-error': 'The server refused the request or failed.',
  network: 'The request got no readable answer: the server is unreachable, or CORS forbids it.',
  'html-page': 'A web page came back instead of a model, often a sign-in or file-browser page.',
  'unknown-format': 'The bytes are not those of a format that can be read.',
  'no-model': 'A zip, or the files or folder given to the element, holds no model.',
  'invalid-file': 'The format is known but the file is broken.',
  unsupported: 'The file needs a feature that cannot be read, such as a required glTF extension.',
  'too-large': 'The file passes a documented limit.',
  'invalid-setting': 'A value is not legal, in a flag, a hotspot, or a call of a method or the library.',
  'unknown-clip': 'The rig has no clip of that name.',
  'unmatched-clips':
    'The file in `clip-src` has no clips, another number of legs, or nothing to pair with this rig.',
  'unknown-node':
    '`legs`, `body`, `clip-map`, `pose()` or a hotspot names a node that the rig does not have.',
  'unfit-gait': 'The gait does not exist, or does not fit the number of legs.',
  'no-legs': 'A gait was asked for, but no legs were found.',
  unwritable:
    'A baked file cannot be written, or would replace its input or a file that is not an earlier bake.',
  'no-webgl': 'The browser gave no WebGL 2 context.',
  stalled:
    'A worker died or hung twice on this file, or drawing it lost three WebGL contexts in a row. Other elements carry on.',
  internal: 'A fault of walker-preview itself.',
} as const;

export type ErrorCode = keyof typeof ERROR_CODES;

/** A failure that the user can act on. The message is one line and names the cause. */
export class WalkerError extends Error {
  override readonly name = 'WalkerError';

  constructor(
    readonly code: ErrorCode,
    message: string,
  ) {
    super(message);
  }
}

export interface ErrorDetail {
  code: ErrorCode;
  message: string;
}

/** Only its words tell a failed `import()` from a fault: those of Chromium and Firefox, and of WebKit. */
const FAILED_IMPORT = /dynamically imported module|Importing a module script/;

/** Anything thrown, as plain data for an event, a report or a message. */
export function describeError(error: unknown): ErrorDetail {
  if (error instanceof WalkerError) return { code: error.code, message: error.message };
  const message = error instanceof Error ? error.message : String(error);
  return FAILED_IMPORT.test(message)
    ? { code: 'network', message: "Could not load a part of walker-preview's script. Reload the page." }
    : { code: 'internal', message };
}
