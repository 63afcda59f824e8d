import { openInNode } from './cli/open.js';
import { createLibrary } from './pipeline/library.js';

// The same names as core.ts, whose types serve both; here an input may be a path too.
export { WalkerError } from './rig/errors.js';
export const { check, bake, fix } = createLibrary(openInNode);
