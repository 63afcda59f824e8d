import { iconsOf, STATUS_PATHS } from './status-icons.js';

const PATHS = {
  ...STATUS_PATHS,
  play: 'M5 3.5v9l7.5-4.5z',
  pause: 'M4.5 3.5v9h1v-9zM10.5 3.5v9h1v-9z',
  pass: 'M3 8.5l3.3 3.3L13 4.8',
  unjudged: 'M5.3 5.5a2.7 2.7 0 1 1 3.9 2.4C8.4 8.4 8 8.9 8 10M8 13v0',
  layers: 'M8 2.3 14 5.6 8 8.9 2 5.6zM2 9.8l6 3.4 6-3.4',
  more: 'M3 8v.1M8 8v.1M13 8v.1',
  previousFrame: 'M10.5 4 6.5 8l4 4M4 4v8',
  nextFrame: 'M5.5 4l4 4-4 4M12 4v8',
  close: 'M4 4l8 8M12 4l-8 8',
  wrench:
    'M13.7 4.6a3.6 3.6 0 0 1-4.8 4.2l-4.3 4.6a1.4 1.4 0 0 1-2-2l4.6-4.3a3.6 3.6 0 0 1 4.2-4.8L9.6 4.4l2 2z',
};

export type IconName = keyof typeof PATHS;

export const icon = iconsOf(PATHS);
