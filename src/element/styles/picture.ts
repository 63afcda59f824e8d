import { css } from 'lit';

/** The canvas, and the states and notices around it. */
export const picture = css`
  .picture {
    grid-area: picture;
    position: relative;
  }
  .surface,
  .poster,
  .status {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    /* While a resized picture is on its way, the old one keeps its shape. */
    object-fit: contain;
  }
  .surface {
    /* Keeps clear of the frame's border. */
    clip-path: inset(1px 1px 0);
    cursor: grab;
    touch-action: pan-y;
  }
  .surface:focus-visible {
    clip-path: none;
  }
  .surface.driving {
    cursor: crosshair;
    touch-action: none;
  }
  .status {
    display: flex;
    flex-direction: column;
    align-items: center;
    justify-content: safe center;
    gap: 6px;
    padding: 12px max(16px, 50% - 230px);
    overflow: auto;
    overflow-wrap: anywhere;
    text-align: center;
  }
  .status .icon {
    width: 28px;
    height: 28px;
    stroke-width: 1.1;
  }
  .status p {
    font-size: 13px;
  }
  .poster + .status {
    inset: auto 0 0;
    height: auto;
    max-height: 100%;
    padding-block: 6px;
    background: color-mix(in srgb, var(--paper) 88%, transparent);
  }
  /* Most loads are over before this shows, and so do not flash it. */
  .loading {
    animation: wait 0s 1s backwards;
  }
  @keyframes wait {
    from {
      clip-path: inset(50%);
    }
  }
  [role='progressbar'] {
    width: 120px;
    height: 4px;
    border-radius: 2px;
    background: var(--swing);
    overflow: hidden;
  }
  [role='progressbar'] div {
    height: 100%;
    background: var(--accent);
  }
  [role='progressbar']:not([aria-valuenow]) div {
    width: 35%;
  }
  @media (prefers-reduced-motion: no-preference) {
    .seen [role='progressbar']:not([aria-valuenow]) div {
      /* Delayed, since without a GPU the animation takes processor time from the loading. */
      animation: sweep 1.1s 1.5s ease-in-out infinite backwards;
    }
  }
  .unready :is(.deck, .notices) {
    opacity: 0;
  }
  .printed {
    display: none;
  }
  /* A page is printed at once, with no time to load a walker that has not been seen. */
  @media print {
    .loading {
      animation: none;
    }
    .loading > * {
      display: none;
    }
    .loading > .printed {
      display: block;
    }
  }
  @keyframes sweep {
    from {
      transform: translateX(-100%);
    }
    to {
      transform: translateX(290%);
    }
  }
  .stats {
    position: absolute;
    bottom: 4px;
    left: 8px;
    font-variant-numeric: tabular-nums;
    pointer-events: none;
  }
  .notices {
    grid-area: notices;
    min-width: 0;
    color: var(--soft);
    font-size: 11px;
  }
  .notices details {
    max-height: 84px;
    padding: 4px 8px 2px;
    overflow: auto;
    overflow-wrap: anywhere;
  }
  .notices summary {
    display: flex;
    gap: 5px;
  }
  .notices details:not([open]) span {
    overflow: hidden;
    white-space: nowrap;
    text-overflow: ellipsis;
  }
  .notices small {
    white-space: nowrap;
  }
  .notices p {
    padding: 2px 0 0 19px;
  }
`;
