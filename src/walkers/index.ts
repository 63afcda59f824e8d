import { WalkerError } from '../rig/errors.js';
import type { Builtin } from './builtin.js';

const MODULES = {
  strider: () => import('./strider.js'),
  hound: () => import('./hound.js'),
  fortress: () => import('./fortress.js'),
  spider: () => import('./spider.js'),
  centipede: () => import('./centipede.js'),
};
type WalkerName = keyof typeof MODULES;

/** In order of leg count. */
export const WALKER_NAMES = Object.keys(MODULES) as readonly WalkerName[];

/** Sculpts a fresh copy on every call, so its buffers may be transferred to another thread. */
export async function loadWalker(name: string): Promise<Builtin> {
  const known = WALKER_NAMES.find((candidate) => candidate === name);
  if (!known) {
    throw new WalkerError('not-found', `There is no built-in "${name}"; try ${WALKER_NAMES.join(', ')}.`);
  }
  return (await MODULES[known]()).build();
}
