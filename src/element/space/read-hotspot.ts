import type { Vec3 } from '../../math/core.js';
import { anyNumber, tupleOf, type Kind } from '../../options/kinds.js';
import { OPTIONS } from '../../options/table.js';
import { WalkerError } from '../../rig/errors.js';
import { findNode } from '../../rig/find-node.js';
import type { StageModel } from '../../scene/frame.js';
import type { PhaseRange } from '../playback/playback.js';

/** What a child's attributes ask for. */
export interface HotspotPlace {
  node: number | undefined;
  /** In the node's space, or else in model space. Without it, the hotspot is on the node's origin. */
  position: Vec3 | undefined;
  range: PhaseRange | undefined;
}

export const HOTSPOT_ATTRIBUTES = ['slot', 'data-node', 'data-position', 'data-range'];

const POSITION = tupleOf<Vec3>('three numbers', [anyNumber, anyNumber, anyNumber]);

/** Throws if they name no place on `model`. */
export function readHotspot(child: Element, { skeleton }: StageModel): HotspotPlace {
  const read = <Value>(attribute: string, kind: Kind<Value>): Value | undefined => {
    const text = child.getAttribute(attribute);
    // model-viewer writes its lengths as "0m 1m 0m".
    const value = text ? kind.parse(text.replace(/(?<=\d)m\b/g, '')) : undefined;
    if (text && !value) throw new WalkerError('invalid-setting', `${attribute} must be ${kind.expected}.`);
    return value;
  };
  const name = child.getAttribute('data-node');
  const position = read('data-position', POSITION);
  if (!name && !position) throw new WalkerError('invalid-setting', 'It needs data-node or data-position.');
  return {
    node: name ? findNode(skeleton, name) : undefined,
    position,
    range: read('data-range', OPTIONS.loopRange.kind),
  };
}
