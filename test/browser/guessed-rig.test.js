import { expect } from 'chai';
import { click, find, mount, shownText, unmountAll, until } from './support.js';

/** A `.vox` file of one model. A box is [x0, x1, y0, y1, z0, z1, colour index], with z up. */
function voxOf(boxes) {
  const cells = new Map();
  for (const [x0, x1, y0, y1, z0, z1, color = 9] of boxes)
    for (let x = x0; x < x1; x++)
      for (let y = y0; y < y1; y++) for (let z = z0; z < z1; z++) cells.set(`${[x, y, z]}`, [x, y, z, color]);
  const numbers = (...values) => Int32Array.from(values);
  const length = 4 * cells.size + 4;
  const chunks = ['SIZE', numbers(12, 0, 32, 32, 32), 'XYZI', numbers(length, 0, cells.size)];
  const voxels = Uint8Array.from([...cells.values()].flat());
  return new File(['VOX ', numbers(150), 'MAIN', numbers(0, 36 + length), ...chunks, voxels], 'model.vox');
}

const legs = [0, 4].flatMap((x) => [4, 16].map((y) => [x, x + 2, y, y + 2, 0, 6]));
const DOG = [
  ...legs,
  [0, 6, 4, 18, 6, 11],
  [0, 6, 0, 6, 11, 16],
  [1, 2, 0, 1, 14, 15, 255],
  [4, 5, 0, 1, 14, 15, 255],
];
const TABLE = [...legs, [0, 6, 4, 18, 6, 7]];

async function opened(boxes) {
  const element = mount({ paused: '' });
  await element.openFiles([voxOf(boxes)]);
  await element.settled();
  return element;
}

describe('a voxel model in one piece', () => {
  afterEach(unmountAll);

  it('walks, says that its rig is a guess, and is turned round and back with one button', async () => {
    const element = await opened(DOG);
    await until(() => find(element, '[part=prompt] button'));
    expect(shownText(element)).to.contain('Its legs and front are guessed.');
    for (const forward of ['+z', '-z', '+z']) {
      await until(() => element.report.rig.forward === forward);
      expect(element.report.rig.legs).to.have.length(4);
      expect(element.report.clips[0].verdict).to.equal('pass');
      await click(find(element, '[part=prompt] button'));
    }
  });

  it('stands still if it is furniture, with the reason and nothing to turn', async () => {
    const element = await opened(TABLE);
    await until(() => find(element, '[part=toolbar]'));
    expect(shownText(element)).to.contain('It looks like furniture, so it stands still');
    expect(find(element, '[part=prompt]')).to.equal(null);
  });
});
