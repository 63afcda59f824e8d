import { execFileSync } from 'node:child_process';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { readVox } from '../src/formats/vox/read.js';
import { planLog } from '../src/formats/voxel/operation-log.js';
import { solve } from '../src/session/solve.js';
import { CHARACTERS, onePiece } from '../test/core/formats/vox/characters.js';
import { group, model, sceneOf, shape, transform, voxFile } from '../test/core/formats/vox/vox-file.js';
import { processorTime } from './measure.js';

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const FULL = [256, 256, 256];
const inBall = (x, y, z) => Math.hypot(x - 127.5, y - 127.5, z - 127.5) < 128;

/** Hills coloured by height, in tiles of 64 by 64 and about 50,000 voxels that are each their own model. */
function landscape(tiles) {
  const chunks = times(tiles, (tile) => {
    const [left, front] = [64 * (tile % 10), 64 * Math.floor(tile / 10)];
    const heightAt = (x, y) => 12 + 6 * Math.sin((left + x) / 17) * Math.cos((front + y) / 23);
    return [
      model([64, 64, 20], (x, y, z) => (z < heightAt(x, y) ? 1 + (z >> 1) : 0)),
      transform(10 + tile, 1000 + tile, {}, [{ _t: `${left} ${front} 0` }]),
      shape(1000 + tile, tile),
    ];
  });
  return voxFile([
    ...chunks.flat(),
    transform(0, 1),
    group(
      1,
      times(tiles, (tile) => 10 + tile),
    ),
  ]);
}

function knight(scale) {
  const grown = (boxes) => boxes.map((box) => box.map((value) => Math.round(value * scale)));
  return sceneOf(CHARACTERS.knight.objects.map((object) => ({ ...object, boxes: grown(object.boxes) })));
}

/** All its objects as one, stretched along each axis. */
function fused({ objects }, scales) {
  const boxes = onePiece(objects).map((box) =>
    box.map((value, side) => Math.round(value * scales[side >> 1])),
  );
  return sceneOf([{ name: 'all', boxes }]);
}

/** Groups that each hold the next ten times. */
function multiplying(content, levels) {
  const groups = times(levels, (level) => [
    group(
      level + 1,
      times(10, () => 1000 + level),
    ),
    transform(1000 + level, level + 2),
  ]);
  return voxFile([content, transform(0, 1), shape(levels + 1, 0), ...groups.flat()]);
}

const checkers = (side) => model([side, side, side], (x, y, z) => (x + y + z) % 2);

const FILES = {
  'Character of 15 parts': () => knight(1),
  'The same with ten times the voxels': () => knight(Math.cbrt(10)),
  'One-piece knight, 128 voxels tall': () => fused(CHARACTERS.knight, [3.45, 3.45, 3.45]),
  'One-piece dog that fills 128³': () => fused(CHARACTERS.dog, [10.66, 3.45, 5.33]),
  'Solid 256³ model': () => voxFile([model(FULL)]),
  'Ball that fills 256³': () => voxFile([model(FULL, inBall)]),
  'Landscape of 2 tiles': () => landscape(2),
  'Landscape of 20 tiles': () => landscape(20),
  'Landscape of 200 tiles': () => landscape(200),
  'Groups that multiply to 10¹⁰⁰': () => multiplying(checkers(2), 100),
  'A rough model placed 1,000 times': () => multiplying(checkers(32), 3),
  '256³ chequerboard': () => voxFile([checkers(256)]),
  'Three million empty chunks': () => voxFile([Buffer.alloc(36e6)]),
};

const color = '#f47a2a';
const LOGS = {
  'Log of a solid 256³ block': [
    { op: 'fill_box', x: 0, y: 0, z: 0, width: 256, height: 256, depth: 256, color },
  ],
  'Log of a ball that fills 256³': [{ op: 'fill_sphere', cx: 128, cy: 128, cz: 128, r: 127, color }],
  'Log of a ball of radius 12 in 256³': [{ op: 'fill_sphere', cx: 128, cy: 128, cz: 128, r: 12, color }],
};

/** Processor time also counts the threads that compile and collect garbage, which a user does not wait for. */
async function timed(work) {
  const [clock, processor] = [performance.now(), processorTime()];
  const result = await work();
  const [waited, used] = [performance.now() - clock, processorTime() - processor].map(Math.round);
  return [result, `${waited} ms (${used} of processor time)`];
}

async function measure(name, bytes) {
  const before = process.memoryUsage.rss();
  const read = () =>
    name in LOGS ? { rig: { meshes: planLog(LOGS[name], [256, 256, 256]).build() } } : readVox(bytes);
  const [result, reading] = await timed(() =>
    Promise.resolve()
      .then(read)
      .catch((error) => error),
  );
  if (result instanceof Error) return `refused in ${reading}: ${result.message}`;
  const memory = `${Math.round((process.resourceUsage().maxRSS * 1024 - before) / 2 ** 20)} MiB`;
  const triangles = result.rig.meshes.reduce((sum, { indices }) => sum + indices.length / 3, 0);
  const meshed = `${triangles} triangles, meshed in ${reading} and ${memory}`;
  if (name in LOGS) return meshed;
  const [, solving] = await timed(() => solve({ ...result, source: name }, {}));
  return `${(bytes.length / 4e6).toPrecision(3)} million voxels, ${meshed}, ready to draw after ${solving} more`;
}

// Each case runs cold, as a page would run it. Its file is made in yet another process, or the
// memory that making it takes would count.
const [, script, step, chosen, path] = process.argv;
if (step === 'write') writeFileSync(path, FILES[chosen]?.() ?? '');
else if (step === 'measure') console.log(`${chosen}: ${await measure(chosen, readFileSync(path))}`);
else {
  const file = join(tmpdir(), `bench-${process.pid}.vox`);
  for (const name of [...Object.keys(FILES), ...Object.keys(LOGS)]) {
    for (const next of ['write', 'measure']) {
      execFileSync(process.execPath, [...process.execArgv, script, next, name, file], { stdio: 'inherit' });
    }
  }
  rmSync(file);
}
