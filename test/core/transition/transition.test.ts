import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { CyclePlayback } from '../../../src/element/playback/cycle.js';
import { phaseGap } from '../../../src/math/series.js';
import type { MotionSettings } from '../../../src/options/table.js';
import { openBuiltin, openFile, type Walker } from '../../../src/pipeline/open.js';
import { solve } from '../../../src/session/solve.js';
import { Transition } from '../../../src/transition/transition.js';
import { corpusSource, needsCorpus } from '../../support/corpus.js';
import { cuesOf, measure, play, type Cue } from '../../support/transition-probe.js';

const STAND = { gait: 'walk', speed: 0, exaggerate: 0 };
const PHASES = [0, 0.3, 0.6];
/** Seconds between the solves of a drag. */
const DRAG_INTERVAL = 0.04;

const [strider, hound] = await Promise.all(
  ['strider', 'hound'].map((name) => openBuiltin(`builtin:${name}`)),
);

/** `gaits` are slowest first. */
async function changesFor(walker: Walker, gaits: string[]): Promise<Record<string, MotionSettings[]>> {
  const { usualSpeed } = await solve(walker, { gait: 'walk' });
  const [walk, fastest] = [{ gait: 'walk' }, { gait: gaits.at(-1) }];
  return {
    ...Object.fromEntries(
      gaits.slice(1).map((gait, at) => [`speeds up to ${gait}`, [{ gait: gaits[at] }, { gait }]]),
    ),
    'slows to a walk': [fastest, walk],
    'sets out': [STAND, fastest],
    stops: [fastest, STAND],
    'backs up': [walk, { ...walk, heading: 180 }],
    'has its speed dragged': Array.from({ length: 24 }, (_, step) => ({
      gait: gaits[Math.floor((gaits.length * step) / 24)],
      speed: usualSpeed * (0.4 + 0.1 * step),
    })),
  };
}

/** `limit` is the slide allowed, in leg lengths, beyond what the cycles have by themselves. */
async function assertSmooth(walker: Walker, changes: MotionSettings[], limit: number): Promise<void> {
  const cues = await cuesOf(walker, changes, DRAG_INTERVAL);
  const steady = [cues[0], cues.at(-1)!].map((cue) => measure(play(walker, [cue], { seconds: 2 })));
  const own = (figure: 'slide' | 'acceleration'): number => Math.max(...steady.map((each) => each[figure]));
  for (const phase of PHASES) {
    const drawn = play(walker, cues, { phase, seconds: 4 });
    const { slide, depth, acceleration } = measure(drawn);
    assert.ok(slide < limit + own('slide'), `slide ${slide}`);
    assert.ok(depth < 0.003, `depth ${depth}`);
    // A jump of 2.5% of a leg between two frames would show as 90 leg lengths a second squared.
    assert.ok(acceleration < 1.2 * own('acceleration') + 90, `acceleration ${acceleration}`);
    assert.equal(drawn.at(-1)!.frame.blend, undefined, 'It ends on the motion itself.');
  }
}

async function assertStepsRound(walker: Walker, aims: number[]): Promise<void> {
  const cues = await cuesOf(
    walker,
    aims.map((aim) => ({ ...STAND, aim })),
    DRAG_INTERVAL,
  );
  const drawn = play(walker, cues, { seconds: 4 });
  const { slide, depth, steps, fewestDown } = measure(drawn);
  assert.ok(slide < 0.01 && depth < 0.003, `slide ${slide}, depth ${depth}`);
  assert.ok(Math.min(...steps) >= 2, `steps ${steps}`);
  assert.ok(fewestDown > 0, 'It does not hop.');
  assert.deepEqual([drawn.at(-1)!.frame.aim, drawn.at(-1)!.frame.blend], [aims.at(-1), undefined]);
}

function playing([first, second]: Cue[], keepsPhase = false): CyclePlayback {
  const playback = new CyclePlayback();
  playback.cutTo(first.solution.motion, first.aim);
  playback.advance(0.4, 1);
  playback.fadeTo(Transition, second.solution, second.aim, keepsPhase);
  return playback;
}

for (const [walker, gaits] of [
  [strider, ['walk', 'run']],
  [hound, ['walk', 'trot', 'gallop']],
] as [Walker, string[]][]) {
  for (const [name, changes] of Object.entries(await changesFor(walker, gaits)))
    test(`${walker.source} ${name} with no slide and no jump`, () => assertSmooth(walker, changes, 0.006));
  test(`${walker.source} steps round to an aim that is set`, () => assertStepsRound(walker, [0, 150]));
  test(`${walker.source} steps round after an aim that sweeps`, () =>
    assertStepsRound(
      walker,
      Array.from({ length: 16 }, (_, step) => 0 - 10 * step),
    ));
}

describe('skinned rigs', needsCorpus, () => {
  for (const [file, gaits] of Object.entries({
    'fox.glb': ['walk', 'trot', 'gallop'],
    'quaternius-horse.glb': ['walk', 'trot', 'gallop'],
    'quaternius-swat-meshopt.glb': ['walk', 'run'],
  })) {
    test(`${file} changes gait and steps round`, async () => {
      const walker = await openFile(corpusSource(`gltf/${file}`));
      for (const changes of Object.values(await changesFor(walker, gaits)))
        await assertSmooth(walker, changes, 0.03);
      await assertStepsRound(walker, [0, 150]);
    });
  }
});

test('a new motion comes in from nothing, with no jump of grid, aim or the old phase', async () => {
  const cues = await cuesOf(hound, [{ gait: 'walk' }, { gait: 'trot', heading: 90, aim: -170 }]);
  const alone = new CyclePlayback();
  alone.cutTo(cues[0].solution.motion, 0);
  alone.advance(0.4, 1);
  const playback = playing(cues);
  const { grid, aim, layers } = playback.describe();
  assert.deepEqual([grid, aim, layers.map(({ weight }) => weight)], [alone.describe().grid, 0, [1, 0]]);
  assert.deepEqual([layers[0].phase, layers[1].phase], [alone.phase, playback.phase]);
  assert.equal(
    playback.describeStep(1, { width: 1, height: 1, pixelRatio: 1 }),
    undefined,
    'It is not cached.',
  );
});

test('a pause or a seek during a change shows the judged motion alone', async () => {
  const cues = await cuesOf(hound, [{ gait: 'walk' }, { gait: 'gallop', aim: 40 }]);
  for (const end of ['settle', 'seek'] as const) {
    const playback = playing(cues);
    playback.advance(0.2, 1);
    assert.ok(playback.describe().blend);
    playback[end](0.7);
    const judged = new CyclePlayback();
    judged.seek(playback.phase);
    judged.cutTo(cues[1].solution.motion, 40);
    assert.deepEqual(playback.describe(), judged.describe());
  }
});

test('a phase that is shared with others runs on at the rate of the new motion', async () => {
  const cues = await cuesOf(hound, [{ gait: 'walk' }, { gait: 'gallop' }]);
  const playback = playing(cues, true);
  playback.advance(0.1, 1);
  const expected = 0.4 / cues[0].solution.duration + 0.1 / cues[1].solution.duration;
  assert.ok(Math.abs(phaseGap(playback.phase, expected)) < 1e-9);
});

test('a clip that is given the wrong speed is seen to slide while it fades in', async () => {
  const { speed } = (await solve(strider, { clip: 'walk' })).motion.measurement.belt;
  const cues = await cuesOf(
    strider,
    [2, 2.1].map((factor) => ({ clip: 'walk', speed: factor * speed })),
  );
  const changing = play(strider, cues).filter(({ frame }) => frame.layers.length > 1);
  assert.ok(measure(changing).slide > 0.1);
});

test('feet stay planted at 15 frames a second', async () => {
  const cues = await cuesOf(hound, [{ gait: 'trot' }, { ...STAND, aim: 90 }]);
  const drawn = play(hound, cues, { fps: 15, seconds: 4 });
  assert.ok(measure(drawn, 15).slide < 0.01);
  assert.equal(drawn.at(-1)!.frame.blend, undefined);
});
