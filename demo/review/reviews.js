const KEY = 'walker-preview-reviews';

/** Where storage is forbidden or full, reviews last as long as the page. */
let unsaved;

function readAll() {
  try {
    return unsaved ?? { ...JSON.parse(localStorage.getItem(KEY)) };
  } catch {
    return {};
  }
}

/** `decision` is `open`, `approved` or `changes`. A note has `text`, `phase`, and a `gait`, or a `clip` and perhaps its `clipRange`. */
export function reviewOf({ id }) {
  return { decision: 'open', notes: [], ...readAll()[id] };
}

export function amendReview(version, changes) {
  const all = { ...readAll(), [version.id]: { ...reviewOf(version), ...changes } };
  try {
    localStorage.setItem(KEY, JSON.stringify(all));
    unsaved = undefined;
  } catch {
    unsaved = all;
  }
}
