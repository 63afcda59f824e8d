/** The entry of the lazy chunk behind the element's `export()`. */
import { version } from '../../../package.json';
import type { Report } from '../../analysis/report.js';
import { OUTPUTS } from '../../options/outputs.js';
import { motionSettingsOf } from '../../options/settings.js';
import { WalkerError } from '../../rig/errors.js';
import { capture } from './capture.js';
import { fileStemOf } from './file-name.js';
import { sceneOf } from './scene.js';
import type { Scene, Snapshot } from './snapshot.js';
import type { ExportedFile, ExportOptions } from './types.js';

const FORMATS = {
  png: { ending: 'png', type: 'image/png' },
  sheet: { ending: 'sheet.png', type: 'image/png' },
  gif: { ending: 'gif', type: 'image/gif' },
  report: { ending: 'report.json', type: 'application/json' },
  ...OUTPUTS,
};

/** `done` aborts once the export is over. */
export async function exportFrom(
  snapshot: Snapshot,
  options: ExportOptions,
  done: AbortSignal,
): Promise<ExportedFile> {
  if (!Object.hasOwn(FORMATS, options.format))
    throw new WalkerError('invalid-setting', `format must be one of ${Object.keys(FORMATS).join(', ')}.`);
  const scene = await sceneOf(snapshot, done);
  const { name, report } = scene.solution;
  const { content, clip = name, notes = [] } = await contentOf(snapshot, scene, options);
  const { ending, type } = FORMATS[options.format];
  const file = new File([content as BlobPart], `${fileStemOf(report.source, clip)}.${ending}`, { type });
  return Object.assign(file, { clip, notes });
}

async function contentOf(
  snapshot: Snapshot,
  scene: Scene,
  options: ExportOptions,
): Promise<{ content: Blob | Uint8Array | string; clip?: string; notes?: string[] }> {
  const { walker, solution } = scene;
  const { format, name, cycles, start, duration, scale } = options;
  if (format === 'png' || format === 'sheet' || format === 'gif')
    return { content: await capture(snapshot, scene, format, options) };
  if (format === 'report') {
    const report: Report = { schema: 1, tool: `walker-preview ${version}`, files: [solution.report] };
    return { content: `${JSON.stringify(report, null, 2)}\n` };
  }
  // Hysteresis may be holding another clip than the settings alone would pick.
  const shown = solution.kind === 'cycle' && solution.isDirectional ? { clip: solution.name } : {};
  const settings = { ...motionSettingsOf(snapshot.settings), ...shown };
  return walker.bake(settings, { format, name, cycles, start, duration, scale });
}
