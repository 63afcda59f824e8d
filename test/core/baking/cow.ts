import { toBytes } from '../../support/model-files.js';

const leg = (name, x, z) => ({
  name,
  parent: 'body',
  pivot: [x, 12, z],
  cubes: [{ origin: [x - 2, 0, z - 2], size: [4, 12, 4], uv: [0, 0] }],
});

/** A Bedrock geometry that faces -z. */
export const COW = {
  format_version: '1.12.0',
  'minecraft:geometry': [
    {
      description: { identifier: 'geometry.cow', texture_width: 64, texture_height: 64 },
      bones: [
        {
          name: 'body',
          pivot: [0, 17, 0],
          cubes: [{ origin: [-6, 12, -9], size: [12, 10, 18], uv: [0, 0] }],
        },
        {
          name: 'head',
          parent: 'body',
          pivot: [0, 20, -9],
          cubes: [{ origin: [-4, 16, -15], size: [8, 8, 6], uv: [0, 0] }],
        },
        leg('left_front', 4, -6),
        leg('right_front', -4, -6),
        leg('left_hind', 4, 7),
        leg('right_hind', -4, 7),
      ],
    },
  ],
};

export function cowWith(files = {}) {
  const readSidecar = (path) => files[path] && toBytes(files[path]);
  return { name: 'cow.geo.json', bytes: toBytes(COW), readSidecar };
}

/** Legs that swing once in 8 of distance. */
export function trot(more = {}) {
  const swing = (sign) => ({ rotation: [`${sign}25 * math.cos(query.anim_time * 45)`, 0, 0] });
  return {
    loop: true,
    anim_time_update: 'query.modified_distance_moved',
    bones: {
      left_front: swing(''),
      right_front: swing('-'),
      left_hind: swing('-'),
      right_hind: swing(''),
      ...more,
    },
  };
}
