import { createDetails } from './details.js';
import { createList } from './list.js';
import { make } from './make.js';
import { ICON, MARKUP } from './markup.js';
import { startPage } from './start.js';
import { STYLES } from './styles.js';
import { createViewer } from './viewer.js';

/**
 * The page's script is the source text of these functions, so it is typed, linted and bundled like any
 * other. Each may therefore use only its own arguments and the browser's globals, and import only types.
 */
const SCRIPT = `import '/element/walker-preview.js';
const make = ${make};
(${startPage})((${createList})(make), (${createDetails})(make), (${createViewer})());
`;

export const PAGE_FILES = new Map([
  ['/index.html', MARKUP],
  ['/page.css', STYLES],
  ['/page.js', SCRIPT],
  ['/icon.svg', ICON],
]);
