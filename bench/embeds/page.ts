import type { Contender } from './contenders.js';

export const TILE = { width: 320, height: 240 };
const COLUMNS = 3;
export const TILES_IN_VIEW = 6;
export const VIEWPORT = { width: COLUMNS * TILE.width, height: (TILES_IN_VIEW / COLUMNS) * TILE.height };
/** Pixels. Further than any browser or viewer looks ahead when it loads lazily. */
const FAR = 10_000;

/** A white page of tiles, with a long empty stretch below them, and with `isFarBelow` above them too. */
export function pageOf({ script, tag }: Contender, { tiles = 1, isFarBelow = false } = {}): string {
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<link rel="icon" href="data:,">
<style>
  body { margin: 0; padding: ${isFarBelow ? FAR : 0}px 0 ${FAR}px; background: white }
  main { display: grid; grid: auto-flow ${TILE.height}px / repeat(${COLUMNS}, ${TILE.width}px) }
  main > * { width: ${TILE.width}px; height: ${TILE.height}px }
</style>
<script type="module" src="${script}"></script>
<main>${Array.from({ length: tiles }, (_, tile) => tag.replace('{tile}', `/tile-${tile}`)).join('')}</main>`;
}
