// Tells from pixels alone whether a tile shows the walker, and whether the walker has moved.
import type { DecodedPng as Picture } from 'fast-png';
import { TILE, TILES_IN_VIEW } from './page.js';

/** Whether a colour is the walker's own, lit or shaded. */
export type Paint = (red: number, green: number, blue: number) => boolean;

const MAGENTA: Paint = (red, green, blue) => Math.min(red, blue) - green >= 30;
/** The share of a tile that must be inside the walker. The smallest framing has over three times as much. */
const LEAST_WALKER = 0.002;
/** A pixel has changed when a channel has by this much, which dithering does not reach. */
const LEAST_CHANGE = 3;
/** A sixtieth of a second of the walk changes many times as many pixels. */
const LEAST_CHANGED_PIXELS = 4;

/** One tile of one picture. */
export interface Sighting {
  picture: Picture;
  /** Where in the picture's data the walker's pixels start, but for its outline, which blends with the floor. */
  inside: number[];
  hasWalker: boolean;
}

function sight(picture: Picture, tile: number, paint: Paint): Sighting {
  const { width, channels, data } = picture;
  const columns = width / TILE.width;
  const [left, top] = [(tile % columns) * TILE.width, Math.floor(tile / columns) * TILE.height];
  const isWalker = (at: number) => paint(data[at], data[at + 1], data[at + 2]);
  const steps = [-channels, channels, -width * channels, width * channels];
  const inside = [];
  for (let row = top + 1; row < top + TILE.height - 1; row++) {
    for (let column = left + 1; column < left + TILE.width - 1; column++) {
      const at = (row * width + column) * channels;
      if (isWalker(at) && steps.every((step) => isWalker(at + step))) inside.push(at);
    }
  }
  return { picture, inside, hasWalker: inside.length >= LEAST_WALKER * TILE.width * TILE.height };
}

/** The tiles of a picture of the viewport, in reading order. */
export function tilesOf(picture: Picture, paint = MAGENTA): Sighting[] {
  const length = (picture.width / TILE.width) * (picture.height / TILE.height);
  return Array.from({ length }, (_, tile) => sight(picture, tile, paint));
}

/** Whether both show the walker, and differently. A playhead, a floor or a spinner that moves does not count. */
export function hasMoved(before: Sighting, after: Sighting): boolean {
  if (!before.hasWalker || !after.hasWalker) return false;
  const differs = (at: number) => Math.abs(before.picture.data[at] - after.picture.data[at]) >= LEAST_CHANGE;
  const changed = before.inside.filter((at) => differs(at) || differs(at + 1) || differs(at + 2));
  return changed.length >= LEAST_CHANGED_PIXELS;
}

/** For each tile, how many of `pictures` show the walker anew. */
export function countMoves(pictures: Iterable<Picture>): number[] {
  const moves = new Array(TILES_IN_VIEW).fill(0);
  const last: Sighting[] = [];
  for (const picture of pictures) {
    tilesOf(picture).forEach((sighting, tile) => {
      const isNew = last[tile] && hasMoved(last[tile], sighting);
      if (isNew) moves[tile]++;
      if (isNew || !last[tile]?.hasWalker) last[tile] = sighting;
    });
  }
  return moves;
}
