// Generates the gait that the settings ask for. It is loaded only when one is.
import type { Character } from '../character/character.js';
import { generateGait, rowFor } from '../gait/generate.js';
import type { GaitSettings, GeneratedGait } from '../gait/settings.js';
import { fullSpeedOf } from '../gait/size.js';
import { isRunLike } from '../gait/table.js';
import type { Clip } from '../rig/clip.js';
import { memoize } from '../rig/memo.js';
import { toBaseClip, usualBaseClip } from './base-clip.js';

/** `named` is the base clip that was asked for: null for none, and undefined for the usual one. */
export function generateOn(
  character: Character,
  settings: GaitSettings,
  named: Clip | null | undefined,
  held: string[],
): GeneratedGait {
  const isRun = isRunLike(rowFor(character, settings));
  const clip = named === undefined ? usualBaseClip(character, isRun) : named;
  return generateGait(character, { ...settings, base: clip ? toBaseClip(character, clip, held) : undefined });
}

const usualSpeeds = memoize<Character, [], Map<string, number>>(() => new Map());

/** Units a second at which a fully pushed stick goes ahead. */
export function usualSpeedFor(character: Character, usual: Pick<GaitSettings, 'gait' | 'profile'>): number {
  if (usual.gait === 'auto') return fullSpeedOf(character);
  const speeds = usualSpeeds(character);
  const key = JSON.stringify(usual);
  if (!speeds.has(key)) speeds.set(key, generateGait(character, usual).speed);
  return speeds.get(key)!;
}
