import { limitChecker } from '../limits.js';

/** Each multiplies the work on the rest of a model. The game's own player has 60 animations, and plays 10 at once. */
export const checkPackLimit = limitChecker({
  animations: 2_000,
  'animations playing at once': 100,
  'rules of part visibility': 2_000,
});
