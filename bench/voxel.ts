import { meshOperationLog } from '../src/formats/voxel/operation-log.js';
import { loadWalker, WALKER_NAMES } from '../src/walkers/index.js';

const color = '#f47a2a';
const LOGS = {
  'full 256³ block': [{ op: 'fill_box', x: 0, y: 0, z: 0, width: 256, height: 256, depth: 256, color }],
  'sphere in 256³': [{ op: 'fill_sphere', cx: 128, cy: 128, cz: 128, r: 127, color }],
  'small part in 256³': [{ op: 'fill_sphere', cx: 128, cy: 128, cz: 128, r: 12, color }],
};

/** One cold run, as a page would make, in processor time so that a busy machine matters less. */
async function report(name, makeMeshes) {
  const start = process.cpuUsage();
  const meshes = await makeMeshes();
  const { user, system } = process.cpuUsage(start);
  const triangles = meshes.reduce((sum, { indices }) => sum + indices.length / 3, 0);
  console.log(`${name}: ${triangles} triangles in ${Math.round((user + system) / 1000)} ms`);
}

for (const [name, log] of Object.entries(LOGS))
  await report(name, () => [meshOperationLog(log, [256, 256, 256])]);
for (const name of WALKER_NAMES) await report(name, async () => (await loadWalker(name)).rig.meshes);
