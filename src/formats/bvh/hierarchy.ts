// Parses the HIERARCHY section of a BVH file.
import { newVec3, type Vec3 } from '../../math/core.js';
import { checkLimit } from '../limits.js';
import { invalid, quote } from '../problems.js';
import type { Lines } from './lines.js';

export interface Channel {
  kind: 'position' | 'rotation' | 'scale';
  /** 0 to 2 for x to z. */
  axis: number;
  /** Its place in a frame's row. */
  column: number;
}

/** A ROOT, a JOINT or an End Site. */
export interface BvhJoint {
  name: string;
  /** -1 for a root. A parent comes before its children. */
  parent: number;
  /** In the parent's space. */
  offset: Vec3;
  channels: Channel[];
}

/** A word, or a joint's keyword with its name, which runs to the end of the line or to its opening brace. */
const TOKEN = /(?:ROOT|JOINT|End\s+Site)\b[^{]*|[{}]|[^\s{}]+/gi;

/** Reads up to and including the line that says MOTION, if there is one. */
export function parseHierarchy(lines: Lines): BvhJoint[] {
  const tokens = tokensOf(lines);
  const take = (): string | undefined => tokens.next().value;
  const joints: BvhJoint[] = [];
  let open = -1;
  let columns = 0;

  take();
  for (let token = take(); token !== undefined && !/^MOTION$/i.test(token); token = take()) {
    const [, keyword, name] = /^(ROOT|JOINT|End\s+Site)\b(.*)/i.exec(token) ?? [];
    if (keyword) {
      checkLimit('nodes', joints.length + 1);
      const isEnd = /^End/i.test(keyword) && open >= 0;
      const label = isEnd ? `${joints[open].name}_End` : name.trim() || `Joint_${joints.length}`;
      if (take() !== '{') throw lines.fault(`lacks the "{" that opens ${quote(label)}`);
      open = joints.push({ name: label, parent: open, offset: newVec3(), channels: [] }) - 1;
    } else if (open < 0) {
      throw lines.fault(`has ${quote(token)} where ROOT or MOTION belongs`);
    } else if (token === '}') {
      open = joints[open].parent;
    } else if (/^OFFSET$/i.test(token)) {
      joints[open].offset = [lines.numberFrom(take()), lines.numberFrom(take()), lines.numberFrom(take())];
    } else if (/^CHANNELS$/i.test(token)) {
      for (let left = lines.numberFrom(take()); left > 0; left--)
        joints[open].channels.push({ ...parseChannel(take(), lines), column: columns++ });
    } else {
      throw lines.fault(`has ${quote(token)} where OFFSET, CHANNELS, JOINT, End Site or "}" belongs`);
    }
  }
  if (open >= 0) throw lines.fault(`ends the hierarchy before the "}" of ${quote(joints[open].name)}`);
  if (joints.length === 0) throw invalid('its hierarchy has no ROOT');
  return joints;
}

function* tokensOf(lines: Lines): Generator<string, undefined> {
  for (let line = lines.next(); line !== undefined; line = lines.next())
    for (const [token] of line.matchAll(TOKEN)) yield token;
}

function parseChannel(word: string | undefined, lines: Lines): Omit<Channel, 'column'> {
  const [, axis, kind] = /^([xyz])(position|rotation|scale)$/.exec(word?.toLowerCase() ?? '') ?? [];
  if (!axis)
    throw lines.fault(`has ${word ? quote(word) : 'nothing'} where a channel such as Xrotation belongs`);
  return { kind: kind as Channel['kind'], axis: 'xyz'.indexOf(axis) };
}
