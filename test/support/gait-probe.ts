import { AXIS_VECTORS } from '../../src/anatomy/anatomy.js';
import { directionOf, toRadians } from '../../src/math/core.js';
import { Pose } from '../../src/rig/pose.js';
import { bindingMatrices, placeVertex } from '../../src/rig/skinning.js';

/** Not a multiple of the number of keys, so that what lies between keys is seen too. */
export const SAMPLES = 250;

/** Per leg and sample, the sole's vertices in model space, from the clip's tracks alone. */
function traceSoles(rig, anatomy, clip) {
  const pose = new Pose(rig);
  const traces = anatomy.legs.map(() => []);
  for (let sample = 0; sample < SAMPLES; sample++) {
    pose.sample(clip, sample / SAMPLES).updateWorld();
    anatomy.legs.forEach(({ sole }, leg) => {
      const matrices = bindingMatrices(sole.bindings, pose);
      const length = sole.positions.length / 3;
      traces[leg].push(Array.from({ length }, (_, vertex) => placeVertex(sole, vertex, matrices, [0, 0, 0])));
    });
  }
  return traces;
}

/**
 * Follows whichever vertex is lowest while a foot is within `band` of the ground, against a belt that moves as
 * the gait declares. `slide` is in strides (or leg lengths, on the spot); `depth` and `lift` are in leg lengths.
 */
export function probeGait(rig, anatomy, gait, band = 0.002) {
  const { legLength, ground, legs } = anatomy;
  const step = gait.clip.duration / SAMPLES;
  const travel = directionOf(AXIS_VECTORS[anatomy.forward], gait.heading);
  const centre = [0, 2].map((axis) => legs.reduce((sum, leg) => sum + leg.tread[axis], 0) / legs.length);
  const turn = toRadians(gait.turn);
  const stride = gait.speed * gait.clip.duration || legLength;
  const feet = traceSoles(rig, anatomy, gait.clip).map((trace, leg) => {
    const lowest = trace.map((points) =>
      points.reduce((best, point, at) => (point[1] < points[best][1] ? at : best), 0),
    );
    const heights = trace.map((points, sample) => (points[lowest[sample]][1] - ground) / legLength);
    const down = heights.map((height) => height < band);
    const first = Math.ceil(gait.touchDowns[leg] * SAMPLES);
    const drift = [0, 0];
    let slide = 0;
    for (let sample = first; sample + 1 < (gait.touchDowns[leg] + gait.duty) * SAMPLES; sample++) {
      const [from, to] = [sample, sample + 1].map((at) => trace[at % SAMPLES][lowest[sample % SAMPLES]]);
      const [x, z] = [(from[0] + to[0]) / 2 - centre[0], (from[2] + to[2]) / 2 - centre[1]];
      drift[0] += to[0] - from[0] + step * (gait.speed * travel[0] - turn * z);
      drift[1] += to[2] - from[2] + step * (gait.speed * travel[2] + turn * x);
      slide = Math.max(slide, Math.hypot(...drift) / stride);
    }
    const landings = down.flatMap((isDown, sample) =>
      isDown && !down.at(sample - 1) ? [sample / SAMPLES] : [],
    );
    return {
      trace,
      heights,
      down,
      landings,
      slide,
      depth: -Math.min(...heights),
      lift: Math.max(...heights),
    };
  });
  const support = Array.from(
    { length: SAMPLES },
    (_, sample) => feet.filter(({ down }) => down[sample]).length,
  );
  const worst = (name) => Math.max(...feet.map((foot) => foot[name]));
  const flights = support.filter((count, sample) => count === 0 && support.at(sample - 1) > 0).length;
  return { feet, support, flights, slide: worst('slide'), depth: worst('depth'), lift: worst('lift') };
}
