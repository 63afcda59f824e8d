import { bipedRig } from '../browser/server/biped.mjs';
import { reexported } from './exported.js';
import { bake } from '../../src/core-node.js';
import { toBytes } from './model-files.js';

/** A curve for the head, which no repair needs to touch. It has no closing key and no handles. */
export const NOD = {
  joint: 'nod',
  author: 'kept',
  keyframes: [0, 0.05, -0.05].map((value, key) => ({ tMs: 333 * key, value, interp: 'bezier' })),
};

/** The biped with a nodding head and four clips: `fidget`, `walk` and `march`, which slide, and the sound `stroll`. */
export function slidingRig() {
  const rig = bipedRig({ slide: true });
  rig.joints.push({ ...rig.joints[1], name: 'nod', part: 'head', pivot: rig.parts[1].pivot });
  rig.animations[1].tracks.unshift(NOD);
  rig.animations.push(
    bipedRig({ slide: true, late: 0.2, clip: 'march' }).animations[1],
    bipedRig({ clip: 'stroll' }).animations[1],
  );
  return rig;
}

/** `slidingRig` as another program's GLB. In `walk` the head has cubic keys, and the hull stepped ones. */
export function slidingGlb(edit = (document) => void document) {
  return exported(slidingRig(), (document) => {
    const root = document.getRoot();
    const accessor = (type, values) =>
      document
        .createAccessor()
        .setType(type)
        .setArray(new Float32Array(values))
        .setBuffer(root.listBuffers()[0]);
    const [flat, one, more] = [0, 1, 1.02].map((value) => [value, value, value]);
    for (const [name, interpolation, values] of [
      ['head', 'CUBICSPLINE', [one, more, one].flatMap((value) => [...flat, ...value, ...flat])],
      ['hull', 'STEP', [...one, ...one, ...one]],
    ]) {
      const sampler = document
        .createAnimationSampler()
        .setInput(accessor('SCALAR', [0, 0.4, 1]))
        .setOutput(accessor('VEC3', values))
        .setInterpolation(interpolation);
      const node = root.listNodes().find((each) => each.getName() === name);
      const channel = document.createAnimationChannel().setTargetNode(node).setTargetPath('scale');
      root.listAnimations()[1].addSampler(sampler).addChannel(channel.setSampler(sampler));
    }
    edit(document);
  });
}

/** A GLB whose clip `take` waits, walks, waits and walks faster, sliding as it goes. */
export function timelineGlb() {
  return exported(bipedRig({ slide: true, timeline: true, clip: 'take' }));
}

async function exported(rig, edit = (document) => void document) {
  const { files } = await bake(toBytes(rig), { clip: 'fidget' });
  return reexported(files[0].bytes, (document) => {
    for (const animation of document.getRoot().listAnimations()) animation.setExtras({});
    edit(document);
  });
}
