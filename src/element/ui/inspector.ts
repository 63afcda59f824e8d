/** The entry of the chunk that is fetched when the list of findings or a leg's graph is first opened. */
import { fixes } from '../styles/fixes.js';
import { inspection } from '../styles/inspection.js';

export { renderFindings } from './findings.js';
export { renderGraph } from './graph.js';

export const styles = [inspection, fixes];
