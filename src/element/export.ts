import { version } from '../../package.json';
import type { Report } from '../analysis/report.js';
import { motionSettingsOf } from '../options/settings.js';
import type { Settings } from '../options/table.js';
import type { BakeOptions } from '../pipeline/bake.js';
import { WalkerError } from '../rig/errors.js';
import type { Player } from './player.js';

const MEDIA_TYPES = { glb: 'model/gltf-binary', 'rig-json': 'application/json', report: 'application/json' };

export interface ExportOptions extends Omit<BakeOptions, 'format'> {
  format: keyof typeof MEDIA_TYPES;
}

export async function exportFrom(player: Player, settings: Settings, options: ExportOptions): Promise<Blob> {
  const format = options?.format;
  if (!Object.hasOwn(MEDIA_TYPES, format)) {
    throw new WalkerError('invalid-setting', `format must be one of ${Object.keys(MEDIA_TYPES).join(', ')}.`);
  }
  const { walker, solution, error } = player.loader;
  if (!walker || !solution) {
    throw new WalkerError(error?.code ?? 'not-found', error?.message ?? 'There is no walker to export yet.');
  }
  const type = MEDIA_TYPES[format];
  if (format === 'report') {
    const report: Report = { schema: 1, tool: `walker-preview ${version}`, files: [solution.report] };
    return new Blob([`${JSON.stringify(report, null, 2)}\n`], { type });
  }
  // Hysteresis may be holding another clip than the settings alone would pick.
  const shown = solution.footPhase === undefined ? {} : { clip: solution.motion.clip.name };
  const bytes = await walker.bake({ ...motionSettingsOf(settings), ...shown }, { ...options, format });
  return new Blob([bytes as Uint8Array<ArrayBuffer>], { type });
}
