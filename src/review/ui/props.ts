import type { Review } from '../review.js';
import type { Selection } from '../selection.js';

/** What came of the reviewer's last act. */
export interface Notice {
  text: string;
  undo?(): void;
}

/** What every part of the page is given. */
export interface Props {
  review: Review;
  selection: Selection;
  tell(notice: Notice): void;
}
