import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import { FreeCamera, Logger, NullEngine, Scene, Vector3 } from '@babylonjs/core';
import { marked } from 'marked';
import { bake } from '../../src/core.js';
import { jsonOf } from '../support/baked-glb.js';

const FREQUENCY = 1.25;
/** It ends between two touch-downs, so that rounding cannot change their number. */
const CYCLES = 2.9;
/** Seconds, and shares of the clip's speed: uneven frames, changes of pace and a halt. */
// prettier-ignore
const FRAMES = [[1 / 60, 1], [1 / 144, 0.5], [1 / 30, 2], [1 / 60, 0], [1 / 20, 1.3]];
/** Cycles. A trotting foot is down for 0.42, and its step may fire a frame, or 0.08, after it lands. */
const STANCE = 0.3;
/** Strides. */
const SLIDE_LIMIT = 0.002;

const dataUrl = (type, content) => `data:${type};base64,${Buffer.from(content).toString('base64')}`;

/** A module with no folder cannot find packages by name, so each is given its address. */
function importRecipe() {
  const page = readFileSync(new URL('../../docs/guide/engines.md', import.meta.url), 'utf8');
  const { text } = marked
    .lexer(page)
    .find(({ type, text }) => type === 'code' && text.includes('@babylonjs'));
  const code = text.replace(/@babylonjs[^']+/g, (name) => import.meta.resolve(name));
  return import(dataUrl('text/javascript', code));
}

/** Walks a trotting hound by the recipe. Gives each step's leg and cycle, and where that foot then was in each frame. */
async function walk(scene, { heading, scale }) {
  const { files } = await bake('builtin:hound', { gait: 'trot', heading, frequency: FREQUENCY });
  const { name, extras } = jsonOf(files[0].bytes).animations.at(-1);
  const { loadWalker } = await importRecipe();
  const steps = [];
  let cycle = 0;
  const url = dataUrl('model/gltf-binary', files[0].bytes);
  const { body, update } = await loadWalker(scene, url, name, ({ leg }) =>
    steps.push({ leg, cycle, foot: scene.getNodeByName(`foot_${leg.toLowerCase()}`), path: [] }),
  );
  body.scaling.scaleInPlace(scale);
  body.rotate(Vector3.Up(), 1);

  for (let frame = 0; cycle < CYCLES; frame++) {
    const [seconds, rate] = FRAMES[frame % FRAMES.length];
    cycle += seconds * rate * FREQUENCY;
    update(seconds, rate * extras.speed);
    scene.render();
    for (const { foot, path } of steps.filter((step) => cycle - step.cycle < STANCE)) {
      path.push(foot.computeWorldMatrix(true).clone());
    }
  }
  return { steps, stride: (scale * extras.speed) / FREQUENCY };
}

/** How far the stillest vertex moves. The heel lifts early, and the foot rolls on its toe. */
function slideOf(foot, path) {
  const positions = foot.getVerticesData('position');
  const drifts = Array.from({ length: positions.length / 3 }, (_, index) => {
    const vertex = Vector3.FromArray(positions, 3 * index);
    const places = path.map((matrix) => Vector3.TransformCoordinates(vertex, matrix));
    return Math.max(...places.map((place) => Vector3.Distance(place, places[0])));
  });
  return Math.min(...drifts);
}

describe("the guide's Babylon recipe", () => {
  Logger.LogLevels = Logger.ErrorLogLevel;

  for (const [hand, heading, scale] of [
    ['left', 60, 1],
    ['right', -135, 0.05],
  ]) {
    it(`plants the feet and fires each step once, in a ${hand}-handed scene`, async (context) => {
      const engine = new NullEngine();
      context.after(() => engine.dispose());
      const scene = new Scene(engine);
      scene.useRightHandedSystem = hand === 'right';
      scene.activeCamera = new FreeCamera('camera', Vector3.Zero(), scene);

      const { steps, stride } = await walk(scene, { heading, scale });
      const halfCycles = [0, 1, 2, 3, 4, 5];
      assert.deepEqual(
        steps.map(({ leg, cycle }) => [leg, Math.floor(2 * cycle)]),
        halfCycles.flatMap((half) => (half % 2 ? ['RF', 'LH'] : ['LF', 'RH']).map((leg) => [leg, half])),
      );
      for (const { leg, foot, path } of steps) {
        const slide = slideOf(foot, path) / stride;
        assert.ok(path.length > 5 && slide < SLIDE_LIMIT, `${leg} slides by ${slide} of a stride`);
      }
    });
  }
});
