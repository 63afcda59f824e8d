/** Mends every in-place walk in some models, and measures the GLBs with another player. Run with `npx tsx bench/mending.ts <model>...`. */
import { bake, check, fix } from '../src/core-node.js';
import { validatorErrors } from '../test/support/baked-glb.js';
import { displacementOf, play, seamOf, slideOf } from '../test/support/played-walk.js';

/** Leg lengths above its lowest within which a foot counts as down. */
const BAND = 0.02;
/** Of a stride, and in leg lengths. */
const TARGETS = { slide: 0.02, seam: 0.005, moved: 0.04 };

const percent = (fraction) => `${(100 * fraction).toFixed(1)}%`.padStart(7);
const results = [];
for (const model of process.argv.slice(2)) {
  const { rig, clips = [] } = await check(model);
  if (clips.length === 0) continue;
  const fixed = await fix(model);
  const [{ bytes }] = fixed.files;
  const errors = await validatorErrors(bytes);
  for (const { name, strides } of fixed.clips.filter(({ rootMotion }) => !rootMotion)) {
    const original = clips.find((clip) => clip.name === name);
    if (!original) continue;
    // A copy, since the player reads only plain GLBs.
    const [copy] = (await bake(model, { clip: name })).files;
    const [before, after] = [await play(copy.bytes, name, original.range), await play(bytes, name)];
    const result = {
      slide: slideOf(after, rig, strides, BAND),
      seam: seamOf(after) / rig.legLength,
      moved: displacementOf(before, after) / rig.legLength,
    };
    results.push(result);
    console.log(
      ...Object.entries(result).map(([key, value]) => key + percent(value)),
      model,
      name,
      ...errors,
    );
  }
}
const countOf = (...keys) =>
  results.filter((result) => keys.every((key) => result[key] < TARGETS[key])).length;
const moved = results.reduce((sum, result) => sum + result.moved, 0) / results.length;
console.log(
  `Of ${results.length} clips, ${countOf('slide', 'seam')} plant and close; ${countOf('slide', 'seam', 'moved')} also stay near their paths.`,
);
console.log(`The joints move${percent(moved)} of a leg length on average.`);
