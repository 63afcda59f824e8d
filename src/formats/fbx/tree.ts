// Parses binary or ASCII FBX into its tree of records.
import { WalkerError } from '../../rig/errors.js';
import { causeOf, invalid } from '../problems.js';
import { decodeText, openingOf } from '../text.js';
import { findChildByName, parseAsciiFBX, parseBinaryFBX, type Tree, type TreeNode } from './babylon.js';
import { checkFbxLimit } from './limits.js';
import { scanBinary } from './scan.js';

const OLDEST_VERSION = 6000;

export function parseTree(bytes: Uint8Array): Tree {
  const tree = openingOf(bytes).startsWith('Kaydara') ? parseBinary(bytes) : parseText(bytes);
  if (tree.version < OLDEST_VERSION)
    throw new WalkerError(
      'unsupported',
      `this is FBX version ${tree.version}; export it as FBX 2011 or later`,
    );
  for (const name of ['Objects', 'Connections']) {
    if (!tree.nodes.some((node) => node.name === name))
      throw invalid(`it has no ${name} section, so it is empty or truncated`);
  }
  return tree;
}

/** The first value of the record called `name` within `node`, or nothing. */
export function textIn(node: TreeNode | undefined, name: string): string {
  return String((node && findChildByName(node, name))?.properties[0]?.value ?? '');
}

function parseBinary(bytes: Uint8Array): Tree {
  scanBinary(bytes);
  try {
    return parseBinaryFBX(new Uint8Array(bytes).buffer);
  } catch (error) {
    const isCompressed = causeOf(error).startsWith('zlib');
    throw invalid(isCompressed ? 'one of its compressed arrays is corrupt' : 'its records are damaged');
  }
}

function parseText(bytes: Uint8Array): Tree {
  checkFbxLimit('bytes of FBX text', bytes.length);
  // The parser would take the backslashes of a Windows path for escapes, which FBX does not have.
  const text = decodeText(bytes).replaceAll('\\', '/');
  try {
    return parseAsciiFBX(text);
  } catch (error) {
    if (error instanceof RangeError) throw invalid('its records are nested too deeply');
    const [, declared, found] = /declared (\S+) values but parsed (\d+)/.exec(causeOf(error)) ?? [];
    if (found)
      throw invalid(`an array has ${found} of its ${declared} values, so it is truncated or damaged`);
    const at = Number(/\d+$/.exec(causeOf(error))?.[0]);
    if (!(at < text.length)) throw invalid('the file is truncated within a record');
    throw invalid(`line ${text.slice(0, at).split('\n').length} is not valid FBX`);
  }
}
