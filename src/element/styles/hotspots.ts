import { css } from 'lit';

/** The page's own children, over the picture. */
export const hotspots = css`
  .hotspots {
    position: absolute;
    inset: 0;
    container-type: size;
    overflow: clip;
    pointer-events: none;
  }
  .hotspots > div {
    /* Half the picture's width, as object-fit leaves it, so that a resize needs no script. */
    --half: min(50cqw, 50cqh * var(--aspect));
    position: absolute;
    top: 50%;
    left: 50%;
    width: max-content;
    translate: calc(var(--across) * var(--half) - 50%) calc(var(--down) * var(--half) - 50%);
    opacity: var(--max-hotspot-opacity, 1);
    transition: opacity 0.15s;
  }
  .hotspots > .occluded:not(:focus-within) {
    opacity: var(--min-hotspot-opacity, 0.25);
  }
  /* As a block, the child's box is the anchor's, with no line box round it. */
  .hotspots slot {
    display: grid;
  }
  .hotspots ::slotted(*) {
    pointer-events: auto;
  }
`;
