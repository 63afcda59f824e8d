// A folder on disk is searched by the same names as a zip.
export { MODEL_NAME, RIG_NAME } from '../formats/identify.js';
