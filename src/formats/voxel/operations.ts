// The edits that an operation log may hold.
import type { Vec3 } from '../../math/core.js';
import {
  cellCount,
  intersection,
  NO_CELLS,
  perAxis,
  reflected,
  shifted,
  type Box,
} from '../../math/cell-box.js';
import { OperationFields } from './operation-fields.js';
import { EMPTY, type Cell, type Volume } from './volume.js';

/** A checked operation, which can be costed before any volume exists. */
export interface Operation {
  /** Holds every cell that it may newly fill. */
  fills: Box;
  /** Holds every cell that it may change. */
  visits: Box;
  /** Work beyond one look at each visited cell, counted in cells. */
  extraWork?: number;
  apply(volume: Volume): void;
}

/** `filled` holds everything that the operations before this one may have painted. */
type Reader = (fields: OperationFields, filled: Box) => Operation;

const READERS: Record<string, Reader> = {
  set_voxel: (fields) => fill(boxAround(fields.point('?'), [0, 0, 0]), fields.color()),
  clear_voxel: (fields) => fill(boxAround(fields.point('?'), [0, 0, 0]), EMPTY),
  fill_box: (fields) => fill(fields.box(), fields.color()),
  clear_box: (fields) => fill(fields.box(), EMPTY),
  stroke_box(fields) {
    const box = fields.box();
    const isEnd = (value: number, axis: number): number =>
      value === box.min[axis] || value === box.max[axis] - 1 ? 1 : 0;
    return fillWhere(box, fields.color(), (x, y, z) => isEnd(x, 0) + isEnd(y, 1) + isEnd(z, 2) >= 2);
  },
  fill_sphere(fields) {
    const radius = fields.size('r');
    return ellipsoid(fields.point('c?'), [radius, radius, radius], [1, 1, 1], radius, fields.color());
  },
  fill_ellipsoid(fields) {
    const radii: Vec3 = [fields.size('rx'), fields.size('ry'), fields.size('rz')];
    const weights = perAxis((axis) => radii[(axis + 1) % 3] * radii[(axis + 2) % 3]);
    return ellipsoid(fields.point('c?'), radii, weights, weights[0] * radii[0], fields.color());
  },
  fill_cylinder(fields) {
    const start = fields.point('c?');
    const radius = fields.size('r');
    const along = fields.axis('axis');
    const box = boxAround(start, [radius, radius, radius]);
    box.min[along] = start[along];
    box.max[along] = start[along] + fields.size('height');
    const weights = perAxis((axis) => (axis === along ? 0 : 1));
    return fillWhere(box, fields.color(), isWithinRadius(start, weights, radius));
  },
  line: (fields) => line(fields.point('?0'), fields.point('?1'), fields.color()),
  mirror: (fields, filled) => mirror(filled, fields.axis('plane'), fields.size('at')),
  replace_color(fields, filled) {
    const from = fields.color('from');
    const to = fields.color('to');
    return {
      fills: NO_CELLS,
      visits: filled,
      apply: (volume) => volume.update(filled, (_x, _y, _z, cell) => (cell === from ? to : cell)),
    };
  },
  translate: (fields, filled) => paste(filled, fields.point('d?'), true),
  copy_box: (fields, filled) => paste(intersection(fields.box(), filled), fields.point('d?'), false),
};
const NAMES = Object.keys(READERS);

export function readOperation(entry: unknown, index: number, filled: Box): Operation {
  const fields = new OperationFields(entry, index);
  return READERS[fields.choice('op', NAMES)](fields, filled);
}

function boxAround(centre: Vec3, radii: Vec3): Box {
  return {
    min: perAxis((axis) => centre[axis] - radii[axis]),
    max: perAxis((axis) => centre[axis] + radii[axis] + 1),
  };
}

function fill(box: Box, cell: Cell): Operation {
  return { fills: cell ? box : NO_CELLS, visits: box, apply: (volume) => volume.fill(box, cell) };
}

type CellTest = (x: number, y: number, z: number) => boolean;

function fillWhere(box: Box, color: Cell, isInside: CellTest): Operation {
  return {
    fills: box,
    visits: box,
    apply: (volume) => volume.update(box, (x, y, z, cell) => (isInside(x, y, z) ? color : cell)),
  };
}

function isWithinRadius(centre: Vec3, weights: Vec3, radius: number): CellTest {
  const [centreX, centreY, centreZ] = centre;
  const [weightX, weightY, weightZ] = weights;
  return (x, y, z) =>
    ((x - centreX) * weightX) ** 2 + ((y - centreY) * weightY) ** 2 + ((z - centreZ) * weightZ) ** 2 <=
    radius ** 2;
}

function ellipsoid(centre: Vec3, radii: Vec3, weights: Vec3, radius: number, color: Cell): Operation {
  return fillWhere(boxAround(centre, radii), color, isWithinRadius(centre, weights, radius));
}

/** Painting a line's cell costs about as much as looking at this many in a row. */
const LINE_CELL_WORK = 32;

function line(from: Vec3, to: Vec3, color: Cell): Operation {
  const spans = perAxis((axis) => Math.abs(to[axis] - from[axis]));
  const steps = Math.max(...spans);
  const min = perAxis((axis) => Math.min(from[axis], to[axis]));
  return {
    fills: { min, max: perAxis((axis) => min[axis] + spans[axis] + 1) },
    visits: NO_CELLS,
    extraWork: steps * LINE_CELL_WORK,
    apply(volume) {
      for (let step = 0; step <= steps; step++) {
        const cell = perAxis((axis) => {
          const offset = steps && Math.floor((2 * step * spans[axis] + steps) / (2 * steps));
          return from[axis] + Math.sign(to[axis] - from[axis]) * offset;
        });
        volume.fill(boxAround(cell, [0, 0, 0]), color);
      }
    },
  };
}

function mirror(filled: Box, across: number, at: number): Operation {
  const max = perAxis((axis) => Math.min(filled.max[axis], axis === across ? at : Infinity));
  const image = reflected({ min: filled.min, max }, across, at);
  const source = (value: number, axis: number): number => (axis === across ? 2 * at - 1 - value : value);
  return {
    fills: image,
    visits: image,
    apply: (volume) =>
      volume.update(image, (x, y, z, cell) => volume.get(source(x, 0), source(y, 1), source(z, 2)) || cell),
  };
}

function paste(source: Box, by: Vec3, clearsSource: boolean): Operation {
  const target = shifted(source, by);
  return {
    fills: target,
    visits: target,
    extraWork: cellCount(source),
    apply(volume) {
      const snapshot = volume.copy(source);
      if (clearsSource) volume.fill(source, EMPTY);
      volume.update(target, (x, y, z, cell) => snapshot.get(x - by[0], y - by[1], z - by[2]) || cell);
    },
  };
}
