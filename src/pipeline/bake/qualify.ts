// Minecraft keeps the animations of all models in one list, so each goes by `animation.<model>.<clip>`.
import type { OutputFormat } from '../../options/outputs.js';
import type { Walker } from '../open.js';

/** Gives a name in full. `isGiven` is for one that the user or the author chose, and false for one of ours. */
export type Qualify = (name: string, isGiven: boolean) => string;

const PREFIX = /^animation\.[^.]+\./;

export async function qualifierFor(walker: Walker, format: OutputFormat): Promise<Qualify> {
  const { clips } = walker.rig;
  const shared = clips.map(({ name }) => PREFIX.exec(name)?.[0]).find(Boolean);
  if (format === 'bbmodel') return (name, isGiven) => (isGiven ? name : (shared ?? '') + name);
  return (name) => name;
}
