export type * from './document.js';
export { rigFromDocument } from './to-rig.js';
