import { vec3 } from 'gl-matrix';
import { characterOf } from '../../src/pipeline/open.js';
import { chooseMotion } from '../../src/pipeline/motion.js';
import { reviewMotion } from '../../src/pipeline/review.js';
import { pathOf } from './gait-rigs.js';

/** Generates and judges a gait as the element would. `path` gives a node's place at each hundredth of the stride. */
export async function walkFigure(rig, given = {}) {
  const settings = { gait: 'walk', ...given };
  const character = characterOf({ rig, source: '', warnings: [] }, {});
  const motion = await chooseMotion(character, settings);
  const { report } = reviewMotion(character, motion, settings);
  const path = (name) => pathOf(rig, motion.clip, name, 100);
  /** Per sample, the line from one node to another. */
  const line = (from, to) => {
    const starts = path(from);
    return path(to).map((end, at) => vec3.subtract([], end, starts[at]));
  };
  const faults = report.findings.filter(({ severity }) => severity !== 'info').map(({ message }) => message);
  return { ...motion.generated, character, report, faults, path, line };
}

/** Degrees forward of straight down, for a figure that faces +z. */
export const slopeOf = ([, y, z]) => (Math.atan2(z, -y) * 180) / Math.PI;
export const rangeOf = (values) => Math.max(...values) - Math.min(...values);
