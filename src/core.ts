import { openInput } from './pipeline/input.js';
import { createLibrary, type Library } from './pipeline/library.js';

export type { ClipReport, FileReport, Finding, FixReport, Report } from './analysis/report.js';
export type { GivenMotionSettings as Settings } from './options/table.js';
export type { Baked, BakeOptions } from './pipeline/bake.js';
export type { Fixed } from './pipeline/fix.js';
export type { BakeSettings, FixSettings } from './pipeline/library.js';
export type { ModelBytes, ModelInput } from './pipeline/input.js';
export { WalkerError, type ErrorCode } from './rig/errors.js';

const library = createLibrary(openInput);

export const check: Library['check'] = library.check;
export const bake: Library['bake'] = library.bake;
export const fix: Library['fix'] = library.fix;
