import { css } from 'lit';

/** The colours are those of the element's own two themes. */
export const styles = css`
  body {
    display: flex;
    flex-direction: column;
    height: 100dvh;
    margin: 0;
  }
  walker-review {
    --page: light-dark(#fff, #101218);
    --well: light-dark(#f1f3f6, #1b1f28);
    --raised: light-dark(#fff, #303645);
    --ink: light-dark(#1b2130, #eef1f6);
    --soft: light-dark(#586277, #a3adc0);
    --line: light-dark(#d9dde5, #2c323f);
    --accent: light-dark(#2d5fd3, #86abff);
    --good: light-dark(#06735f, #4fe0c1);
    --wary: light-dark(#8a5300, #ffc466);
    --bad: light-dark(#bd1f34, #ff8d99);
    --tone: var(--soft);
    display: grid;
    flex: 1;
    grid-template: minmax(0, 1fr) / clamp(230px, 21vw, 320px) minmax(0, 1fr) clamp(310px, 27vw, 420px);
    min-height: 0;
    background: var(--page);
    color: var(--ink);
    color-scheme: light dark;
    font:
      13px/1.45 system-ui,
      sans-serif;

    * {
      box-sizing: border-box;
      margin: 0;
    }
    [hidden],
    p:empty {
      display: none !important;
    }
    :focus-visible,
    label:has([type='radio']:focus-visible) {
      outline: 2px solid var(--accent);
      outline-offset: -2px;
    }
    h1,
    h2 {
      overflow: hidden;
      font-size: 15px;
      text-overflow: ellipsis;
      white-space: nowrap;
    }
    h3,
    h4,
    legend {
      padding: 0;
      font-size: inherit;
      font-weight: 600;
    }
    ul {
      padding: 0;
      list-style: none;
    }
    p,
    li,
    summary {
      overflow-wrap: anywhere;
    }
    code {
      font:
        0.92em ui-monospace,
        Menlo,
        Consolas,
        'DejaVu Sans Mono',
        monospace;
    }
    small,
    .soft,
    ::placeholder {
      color: var(--soft);
      font-size: 12px;
    }
    button,
    select,
    input {
      min-width: 0;
      height: 30px;
      padding: 0 10px;
      border: 1px solid var(--line);
      border-radius: 6px;
      background: var(--page);
      color: inherit;
      font: inherit;
    }
    select {
      max-width: 190px;
      padding: 0 6px;
      text-overflow: ellipsis;
    }
    button {
      flex: none;
      cursor: pointer;
      &:hover {
        background: var(--well);
      }
      &:disabled {
        opacity: 0.4;
      }
      &.primary {
        border-color: transparent;
        background: var(--ink);
        color: var(--page);
        font-weight: 600;
      }
      &.plain {
        border: 0;
        color: var(--soft);
      }
    }
    .line {
      display: flex;
      align-items: center;
      gap: 8px;
    }
    .pass,
    .approved {
      --tone: var(--good);
    }
    .warn,
    .warning,
    .changes {
      --tone: var(--wary);
    }
    .fail,
    .error,
    .unreadable {
      --tone: var(--bad);
    }
    .tag {
      flex: none;
      height: auto;
      padding: 1px 8px;
      border: 0;
      border-radius: 12px;
      background: color-mix(in srgb, var(--tone) 11%, transparent);
      color: var(--tone);
      font-size: 12px;
      font-weight: 600;
      white-space: nowrap;
      &[aria-pressed='true'] {
        background: var(--tone);
        color: var(--page);
      }
    }

    .models {
      display: flex;
      flex-direction: column;
      border-right: 1px solid var(--line);
      header,
      footer {
        display: grid;
        grid-template-columns: minmax(0, 1fr);
        gap: 8px;
        padding: 14px 16px 10px;
      }
      h1 + p {
        margin-top: -8px;
      }
      footer {
        padding: 12px 16px 14px;
        border-top: 1px solid var(--line);
      }
      footer button {
        flex: auto;
        padding: 0 4px;
        white-space: nowrap;
      }
    }
    .filters,
    .clips {
      display: flex;
      flex-wrap: wrap;
      gap: 4px;
    }
    .filters .tag {
      min-height: 24px;
    }
    .rows {
      flex: 1;
      overflow-y: auto;
      padding: 0 8px 8px;
      > p {
        padding: 8px;
      }
      > ul > li {
        contain-intrinsic-size: auto 48px;
        content-visibility: auto;
      }
      button {
        display: grid;
        grid-template-columns: minmax(0, 1fr) auto;
        align-content: center;
        align-items: center;
        column-gap: 8px;
        width: 100%;
        height: 48px;
        padding: 0 8px;
        border: 0;
        text-align: left;
      }
      [aria-current='true'] {
        background: color-mix(in srgb, var(--accent) 13%, transparent);
      }
      b,
      small {
        overflow: hidden;
        text-overflow: ellipsis;
        white-space: nowrap;
      }
      b {
        font-weight: 600;
      }
      small {
        grid-column: 1 / -1;
      }
    }
    small :is(.approved, .changes),
    small.changes {
      color: var(--tone);
      font-weight: 600;
    }
    .omissions {
      flex: none;
      overflow-y: auto;
      max-height: 30dvh;
      padding: 8px 16px;
      border-top: 1px solid var(--line);
      color: var(--soft);
      font-size: 12px;
      summary {
        cursor: pointer;
      }
      p {
        margin-top: 8px;
      }
      li {
        color: var(--ink);
      }
    }

    .stage {
      position: relative;
      display: flex;
      flex-direction: column;
      gap: 10px;
      padding: 10px 16px 14px;
      > header {
        display: flex;
        flex-wrap: wrap;
        align-items: center;
        gap: 6px 14px;
        min-height: 30px;
      }
      header label {
        display: flex;
        align-items: center;
        gap: 6px;
        color: var(--soft);
        white-space: nowrap;
      }
      header select {
        width: 118px;
        color: var(--ink);
      }
      form input {
        flex: 1;
      }
      form select {
        max-width: 24%;
      }
    }
    .title {
      display: flex;
      flex: 1 1 150px;
      align-items: center;
      gap: 10px;
      min-width: 0;
    }
    .picture {
      position: relative;
      flex: 1;
      min-height: 240px;
    }
    walker-preview,
    .absence {
      position: absolute;
      inset: 0;
      width: 100%;
      height: 100%;
    }
    walker-preview {
      --min-hotspot-opacity: 0.7;
      isolation: isolate;
    }
    .absence {
      display: grid;
      place-items: center;
      padding: 10%;
      border-radius: 8px;
      background: var(--well);
      color: var(--soft);
      font-size: 14px;
      text-align: center;
    }
    .problems {
      display: contents;
      p {
        padding: 8px 12px;
        border-radius: 6px;
        background: color-mix(in srgb, var(--wary) 13%, transparent);
        color: var(--wary);
      }
    }
    .notice {
      position: absolute;
    }
    .notice:has(p) {
      top: 32px;
      left: 50%;
      display: flex;
      align-items: center;
      gap: 8px;
      width: max-content;
      max-width: 85%;
      padding: 6px 6px 6px 14px;
      border: 1px solid var(--line);
      border-radius: 10px;
      background: var(--page);
      box-shadow: 0 4px 16px #0003;
      translate: -50%;
    }
    .pin b,
    .note-text b {
      display: grid;
      place-items: center;
      width: 20px;
      height: 20px;
      border-radius: 50%;
      background: var(--accent);
      color: var(--page);
      font-size: 11px;
    }
    .pin {
      position: relative;
      pointer-events: none;
      b {
        box-shadow: 0 0 0 2px var(--page);
      }
      span {
        position: absolute;
        top: 0;
        left: 26px;
        overflow: hidden;
        max-width: 180px;
        padding: 1px 8px;
        border-radius: 6px;
        background: var(--page);
        color: var(--ink);
        font-size: 12px;
        text-overflow: ellipsis;
        white-space: nowrap;
      }
    }

    .sidebar {
      display: flex;
      flex-direction: column;
      border-left: 1px solid var(--line);
      section {
        display: flex;
        flex-direction: column;
        gap: 6px;
        min-height: 0;
        padding: 12px 16px;
      }
      section + section {
        border-top: 1px solid var(--line);
      }
      .decision {
        flex: none;
        padding-top: 10px;
      }
      .notes {
        flex: 1 0 auto;
        max-height: 38%;
      }
    }
    .scroller {
      display: grid;
      grid-template-columns: minmax(0, 1fr);
      align-content: start;
      gap: 2px;
      overflow-y: auto;
      margin: 0 -8px;
      > :is(p, h4) {
        padding: 4px 8px 0;
      }
    }
    fieldset {
      display: flex;
      padding: 2px;
      border: 0;
      border-radius: 8px;
      background: var(--well);
      legend,
      input {
        position: absolute;
        opacity: 0;
      }
      input {
        inset: 0;
        width: 100%;
        height: 100%;
        cursor: pointer;
      }
      label {
        position: relative;
        flex: auto;
        padding: 4px;
        border: 1px solid transparent;
        border-radius: 6px;
        color: var(--soft);
        text-align: center;
        white-space: nowrap;
      }
      label:has(:checked) {
        border-color: var(--line);
        background: var(--raised);
        color: var(--tone);
        font-weight: 600;
      }
    }
    .clips {
      flex: none;
      overflow-y: auto;
      max-height: 96px;
      button {
        display: flex;
        align-items: center;
        gap: 6px;
        max-width: 100%;
        height: 28px;
        padding: 0 4px 0 10px;
        border-radius: 14px;
      }
      span:first-child {
        overflow: hidden;
        text-overflow: ellipsis;
        white-space: nowrap;
      }
      [aria-pressed='true'] {
        border-color: var(--ink);
        font-weight: 600;
      }
    }
    .fix {
      display: grid;
      gap: 6px;
    }
    .finding {
      border-radius: 6px;
      &:hover,
      &[open] {
        background: var(--well);
      }
      summary {
        display: flex;
        gap: 8px;
        padding: 5px 8px;
        cursor: pointer;
      }
      &:not([open]) span {
        display: -webkit-box;
        overflow: hidden;
        -webkit-box-orient: vertical;
        -webkit-line-clamp: 2;
      }
      /* Severity shows in the shape too: an error is square, and the merely informative is hollow. */
      i {
        flex: none;
        width: 9px;
        height: 9px;
        margin-top: 5px;
        border-radius: 50%;
        background: var(--tone);
      }
      &.error i {
        border-radius: 2px;
      }
      &.info i {
        border: 1.5px solid var(--tone);
        background: none;
      }
      > :is(p, div) {
        padding: 0 8px 6px 25px;
      }
      .line {
        justify-content: space-between;
        color: var(--tone);
      }
      button {
        height: 24px;
        color: var(--ink);
      }
    }
    .notes li {
      display: flex;
    }
    .note-text {
      display: grid;
      flex: 1;
      grid-template-columns: 20px minmax(0, 1fr);
      column-gap: 8px;
      height: auto;
      padding: 5px 8px;
      border: 0;
      text-align: left;
      b:empty {
        scale: 0.45;
        background: var(--soft);
      }
      small {
        grid-column: 2;
      }
    }
    .dropping {
      position: fixed;
      inset: 12px;
      display: grid;
      place-items: center;
      border: 2px dashed var(--accent);
      border-radius: 12px;
      background: color-mix(in srgb, var(--page) 88%, transparent);
      font-size: 20px;
      pointer-events: none;
    }
  }

  @media (max-width: 900px), (max-height: 480px) {
    body {
      height: auto;
    }
    walker-review {
      display: flex;
      flex-direction: column;
      .models {
        display: contents;
        footer {
          order: 1;
        }
      }
      .rows {
        flex: none;
        max-height: 170px;
        border-bottom: 1px solid var(--line);
      }
      .picture {
        flex: none;
        height: min(70dvh, 100vw);
      }
      .stage form {
        flex-wrap: wrap;
        input {
          flex-basis: 100%;
        }
        select {
          flex: 1;
          max-width: none;
        }
      }
      .sidebar {
        border: 0;
        .notes {
          max-height: none;
        }
      }
    }
  }
  @media (pointer: coarse) {
    /* Safari zooms the page into any smaller field. */
    walker-review :is(input, select) {
      height: 38px;
      font-size: 16px;
    }
  }
`;
