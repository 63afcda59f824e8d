import { version } from '../../package.json';
import type { Report } from '../analysis/report.js';
import { motionSettingsOf } from '../options/settings.js';
import type { Settings } from '../options/table.js';
import type { BakeOptions } from '../pipeline/bake.js';
import { WalkerError } from '../rig/errors.js';
import { capture, type CaptureOptions } from './capture.js';
import type { Player } from './player.js';

const FORMATS = ['png', 'sheet', 'gif', 'report', 'glb', 'rig-json'] as const;

export interface ExportOptions extends Omit<BakeOptions, 'format'>, CaptureOptions {
  format: (typeof FORMATS)[number];
}

/** `style` gives a picture its background and its ink. */
export async function exportFrom(
  player: Player,
  settings: Settings,
  options: ExportOptions,
  style: CSSStyleDeclaration,
): Promise<Blob> {
  const format = options?.format;
  if (!FORMATS.includes(format))
    throw new WalkerError('invalid-setting', `format must be one of ${FORMATS.join(', ')}.`);
  const { walker, solution, error } = player.loader;
  if (!walker || !solution) {
    throw new WalkerError(error?.code ?? 'not-found', error?.message ?? 'There is no walker to export yet.');
  }
  if (format === 'png' || format === 'sheet' || format === 'gif')
    return capture(player, format, options, style);
  const type = format === 'glb' ? 'model/gltf-binary' : 'application/json';
  if (format === 'report') {
    const report: Report = { schema: 1, tool: `walker-preview ${version}`, files: [solution.report] };
    return new Blob([`${JSON.stringify(report, null, 2)}\n`], { type });
  }
  // Hysteresis may be holding another clip than the settings alone would pick.
  const shown = solution.footPhase === undefined ? {} : { clip: solution.motion.clip.name };
  const { name, cycles, start, duration } = options;
  const bytes = await walker.bake(
    { ...motionSettingsOf(settings), ...shown },
    { format, name, cycles, start, duration },
  );
  return new Blob([bytes as Uint8Array<ArrayBuffer>], { type });
}
