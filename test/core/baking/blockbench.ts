// Projects to bake, and a player of keyframes that shares no code with the reader.
import assert from 'node:assert/strict';
import { toBytes } from '../../support/model-files.js';
import { animation, cube, group, key, project } from '../formats/bbmodel/project.js';

export const textOf = ({ files }) => Buffer.from(files[0].bytes).toString();
export const jsonIn = (baked) => JSON.parse(textOf(baked));
export const slideOf = ({ legs }) => Math.max(...legs.map(({ slide }) => slide));

/** A person who faces -z, with hips 12 up, knees and feet. `more` goes beside the body. */
export function walker({ more = [], hips = {} } = {}) {
  const part = (name, x, y, children, box) => group(name, [x, y, 0], [cube(...box), ...children], hips[name]);
  const leg = (side, x) =>
    part(
      `thigh_${side}`,
      x,
      12,
      [
        part(
          `shin_${side}`,
          x,
          7,
          [
            part(
              `foot_${side}`,
              x,
              2,
              [],
              [
                [x - 1, 0, -3],
                [x + 1, 2, 1],
              ],
            ),
          ],
          [
            [x - 1, 2, -1],
            [x + 1, 7, 1],
          ],
        ),
      ],
      [
        [x - 1, 7, -1],
        [x + 1, 12, 1],
      ],
    );
  const head = part(
    'head',
    0,
    24,
    [],
    [
      [-3, 24, -3],
      [3, 30, 3],
    ],
  );
  const body = part(
    'body',
    0,
    12,
    [head, leg('l', -2), leg('r', 2)],
    [
      [-4, 12, -2],
      [4, 24, 2],
    ],
  );
  return [group('all', [0, 0, 0], [body, ...more])];
}

/** A walk of one second, whose feet slide. */
export function roughWalk(fields = {}, more = {}, interpolation = 'catmullrom') {
  const keys = (angles) => angles.map((x, at) => key('rotation', at / 4, [x, 0, 0], { interpolation }));
  const legs = {
    thigh_l: keys([25, 0, -25, 10, 25]),
    thigh_r: keys([-25, 10, 25, 0, -25]),
    shin_l: keys([0, 0, -5, -50, 0]),
    shin_r: keys([-5, -50, 0, 0, -5]),
    foot_l: keys([-15, 0, 20, 40, -15]),
    foot_r: keys([20, 40, -15, 0, 20]),
  };
  return animation('walk', 1, { ...legs, ...more }, { uuid: 'id-walk', snapping: 24, ...fields });
}

export const saved = (options = {}, tree = walker()) => toBytes(project(tree, options));

export function assertSameSpeed(actual, expected, within = 0.01) {
  assert.ok(Math.abs(actual / expected - 1) <= within, `${actual} is not ${expected}`);
}

/** The x, y and z of a channel at `time`, for linear keys or for Béziers whose handles reach a third of the way. */
export function valueAt(animator, channel, time) {
  const keys = (animator?.keyframes ?? []).filter((each) => each.channel === channel);
  const index = keys.findLastIndex((each) => each.time <= time);
  const [from, to] = [keys[index], keys[index + 1]];
  return ['x', 'y', 'z'].map((axis, at) => {
    const start = from?.data_points.at(-1)[axis] ?? 0;
    if (!to) return start;
    const [end, t] = [to.data_points[0][axis], (time - from.time) / (to.time - from.time)];
    if (from.interpolation === 'linear') return start + t * (end - start);
    const [near, far] = [start + from.bezier_right_value[at], end + to.bezier_left_value[at]];
    return (1 - t) ** 3 * start + 3 * t * (1 - t) * ((1 - t) * near + t * far) + t ** 3 * end;
  });
}
