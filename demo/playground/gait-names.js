/** The fewest and the most legs that each gait fits. A test keeps this in step with the gait table. */
export const LEGS_BY_GAIT = {
  biped_walk: [2, 2],
  biped_run: [2, 2],
  walk: [4, 4],
  crawl: [4, 4],
  trot: [4, 4],
  walking_trot: [4, 4],
  pace: [4, 4],
  canter: [4, 4],
  gallop: [4, 4],
  gallop_transverse: [4, 4],
  bound: [4, 4],
  tripod: [6, 6],
  wave: [5, 8],
  wave_strict: [3, 8],
  ripple: [6, 6],
  tetrapod: [6, 6],
  tetrapod8: [8, 8],
  metachronal: [3, Infinity],
  centipede: [9, Infinity],
  millipede: [9, Infinity],
  hop: [1, 1],
};

export function gaitNamesFor(legs) {
  if (legs === 0) return [];
  const fitting = Object.entries(LEGS_BY_GAIT).filter(([, [fewest, most]]) => legs >= fewest && legs <= most);
  return [...new Set(['walk', 'run', ...fitting.map(([name]) => name)])];
}
