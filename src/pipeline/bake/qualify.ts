// Minecraft keeps the animations of all models in one list, so each goes by `animation.<model>.<clip>`.
import type { OutputFormat } from '../../options/outputs.js';
import type { Walker } from '../open.js';

/** Gives a clip's name in full. `isGiven` is false for a name that neither the user nor the author chose. */
export type Qualify = (name: string, isGiven: boolean) => string;

export async function qualifierFor(walker: Walker, format: OutputFormat): Promise<Qualify> {
  const names = walker.rig.clips.map(({ name }) => name);
  if (format === 'bedrock') {
    const { prefix, staged } = (await import('../../formats/write/bedrock/model.js')).openGameModel(walker);
    return (name) =>
      !prefix || name.startsWith('animation.') || (staged && names.includes(name))
        ? name
        : prefix + name.toLowerCase().replace(/[^\p{L}\p{N}_.]+/gu, '_');
  }
  // A project that names its animations so is one for the game.
  const prefixes = names.map((name) => /^animation\.[^.]+\./.exec(name)?.[0]);
  const prefix = format === 'bbmodel' && prefixes.every(Boolean) ? (prefixes[0] ?? '') : '';
  return (name, isGiven) => (isGiven ? name : prefix + name);
}
