import { version } from '../../package.json';
import type { FileReport, PassedOver, Report } from '../analysis/report.js';
import { print } from './output.js';

export function printJson(files: FileReport[], passedOver: PassedOver[] = []): void {
  const report: Report = { schema: 1, tool: `walker-preview ${version}`, files };
  if (passedOver.length > 0) report.passedOver = passedOver;
  print(`${JSON.stringify(report, null, 2)}\n`);
}

export function hasError({ clips = [] }: FileReport): boolean {
  return clips.some(({ verdict }) => verdict === 'fail');
}
