import { frame } from './frame.js';
import { inspection } from './inspection.js';
import { picture } from './picture.js';
import { timeline } from './timeline.js';
import { toolbar } from './toolbar.js';

export const styles = [frame, picture, timeline, toolbar, inspection];
