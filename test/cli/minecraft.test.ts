import assert from 'node:assert/strict';
import { test } from 'node:test';
import { roughWalk, saved } from '../core/baking/blockbench.js';
import { COW, trot } from '../core/baking/cow.js';
import { runIn } from './support.js';
import { assertRefused, workshop } from './workshop.js';

test('a project is written again, and replaced only until Blockbench has saved it', (context) => {
  const { put, read, run } = workshop(context);
  put('tom.bbmodel', saved({ animations: [roughWalk()] }));
  const bake = (...flags) => run('tom.bbmodel', '--gait', 'walk', ...flags);
  assertRefused(bake('-o', 'tom.bbmodel'), /is part of the input/);
  assertRefused(bake('-o', 'new.bbmodel', '--scale', '2'), /scale sets the units of a GLB/);
  assertRefused(bake('-o', 'new.animations.json'), /End it in \.animation\.json/);
  assertRefused(run('mech', '-o', 'new.bbmodel'), /is no Blockbench project/);
  assert.equal(bake('-o', 'new.bbmodel').status, 0);
  assert.match(bake('-o', 'new.bbmodel', '--speed', '9').stdout, /PASS {2}biped_walk[^]*Wrote new\.bbmodel/);

  const project = JSON.parse(read('new.bbmodel'));
  for (const animation of project.animations) delete animation.extras;
  put('new.bbmodel', project);
  assertRefused(bake('-o', 'new.bbmodel'), /is not an earlier bake/);
  assert.match(
    bake('-o', 'small.glb', '--scale', '0.0625', '--speed', '16').stdout,
    /leg length 0\.75\n[^]*(1|0\.99\d*) units\/s/,
  );
});

test('no animation of a Bedrock file is lost without a word', (context) => {
  const { at, put, read, run } = workshop(context);
  put('cow/cow.geo.json', COW);
  const bake = (gait, ...flags) =>
    run('cow/cow.geo.json', '--gait', gait, '-o', 'new.animation.json', ...flags);
  const edit = (change) => {
    const file = JSON.parse(read('new.animation.json'));
    change(file.animations);
    put('new.animation.json', file);
  };
  assert.equal(bake('walk').status, 0);
  assert.match(bake('trot').stdout, /no longer in it: "animation\.cow\.walk"/);
  edit((animations) => (animations['animation.cow.eat'] = trot()));
  assertRefused(bake('trot'), /"animation\.cow\.eat", which would be lost/);
  assert.match(bake('trot', '--force').stdout, /no longer in it: "animation\.cow\.eat"/);
  edit((animations) => (animations['animation.cow.trot'].bones.head = { scale: 2 }));
  assertRefused(bake('trot'), /is not an earlier bake/);

  put('cow/cow.animation.json', {
    animations: { 'animation.cow.eat': { loop: true }, 'animation.cow.walk': trot() },
  });
  const fix = (...flags) => runIn(at('cow'), 'fix', 'cow.geo.json', '-o', 'cow.animation.json', ...flags);
  assertRefused(fix(), /is part of the input/);
  assert.equal(fix('--force').status, 0);
  const { animations } = JSON.parse(read('cow/cow.animation.json'));
  assert.deepEqual(
    [animations['animation.cow.eat'], animations['animation.cow.walk'].animation_length],
    [{ loop: true }, 8],
  );
});
