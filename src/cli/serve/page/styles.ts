/** The colours are those of the element's own two themes. */
export const STYLES = `
:root {
  color-scheme: light dark;
  --page: #fff; --well: #f1f3f6; --ink: #1b2130; --soft: #586277; --line: #d9dde5;
  --accent: #2d5fd3; --good: #06735f; --wary: #8a5300; --bad: #bd1f34;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #101218; --well: #1b1f28; --ink: #eef1f6; --soft: #a3adc0; --line: #2c323f;
    --accent: #86abff; --good: #4fe0c1; --wary: #ffc466; --bad: #ff8d99;
  }
}
* { box-sizing: border-box; margin: 0; min-width: 0; }
[hidden], #clips:empty, #filters:not(:has(> :not([hidden]))) { display: none !important; }
:focus-visible { outline: 2px solid var(--accent); outline-offset: -2px; }
body {
  display: grid; grid-template: 100dvh / 340px 1fr;
  background: var(--page); color: var(--ink); font: 14px/1.45 system-ui, sans-serif;
}
h1, h2, b { font-size: inherit; font-weight: 600; }
small { font-size: 12.5px; }
button, input { padding: 0; border: 0; background: none; color: inherit; font: inherit; text-align: start; }
button { cursor: pointer; }
.soft, ::placeholder { color: var(--soft); }
h1, #models b, #models small { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }

.badge {
  --tone: var(--soft);
  flex: none; padding: 1px 8px; border-radius: 12px; white-space: nowrap;
  background: color-mix(in srgb, var(--tone) 11%, transparent); color: var(--tone); font-size: 12px; font-weight: 600;
}
.fail, .unreadable { --tone: var(--bad); }
.warn { --tone: var(--wary); }
.pass { --tone: var(--good); }
.waiting { background: none; font-weight: 400; }

nav { display: flex; flex-direction: column; gap: 12px; padding-top: 18px; border-right: 1px solid var(--line); }
nav > :not(ul) { flex: none; margin-inline: 16px; }
nav header { display: grid; grid-template-columns: auto 1fr; align-items: center; column-gap: 12px; }
nav img { grid-row: span 2; }
h1 { font-size: 15px; }
#progress, #no-match { color: var(--soft); font-size: 12.5px; }
.stopped #progress { color: var(--bad); font-weight: 600; }
#search { height: 32px; padding: 0 10px; border: 1px solid var(--line); border-radius: 6px; font-size: 13px; }
#filters, #clips { display: flex; flex-wrap: wrap; gap: 6px; }
#filters button { padding: 4px 10px; }
#filters [aria-pressed='true'] { background: var(--tone); color: var(--page); }
#models { overflow-y: auto; padding: 8px; border-top: 1px solid var(--line); list-style: none; }
#models a {
  display: grid; grid-template-columns: 1fr auto; align-items: center; column-gap: 8px;
  padding: 7px 8px; border-radius: 6px; color: inherit; text-decoration: none;
}
#models small { grid-column: 1 / -1; min-height: 1lh; }
#models a:hover, .finding:hover, #clips button:hover { background: var(--well); }
#models a[aria-current='true'] { background: color-mix(in srgb, var(--accent) 12%, transparent); }

main { display: flex; flex-direction: column; gap: 12px; overflow-y: auto; padding: 18px 24px 0; }
#absence { margin: auto; padding: 48px 0; color: var(--soft); overflow-wrap: anywhere; }
#absence:not([hidden]) ~ * { display: none; }
#heading { display: flex; flex-wrap: wrap; align-items: center; gap: 2px 10px; }
#heading p { margin-left: auto; min-height: 1lh; }
h2 { font-size: 19px; letter-spacing: -0.01em; overflow-wrap: anywhere; }
#viewer { position: relative; flex: 1; min-height: 300px; }
walker-preview { position: absolute; inset: 0; width: 100%; height: 100%; }
walker-preview + walker-preview { visibility: hidden; }
#clips { flex: none; max-height: 76px; overflow-y: auto; }
#clips button {
  display: flex; align-items: center; gap: 8px; min-height: 32px; padding: 0 6px 0 10px;
  border: 1px solid var(--line); border-radius: 6px; font-size: 13px; overflow-wrap: anywhere;
}
#clips [aria-pressed='true'] { border-color: var(--accent); box-shadow: inset 0 0 0 1px var(--accent); }
#findings { flex: none; height: 18dvh; overflow-y: auto; margin-inline: -8px; padding-bottom: 8px; }
#findings p { padding: 6px 8px; }
.finding {
  display: grid; grid-template-columns: 72px 1fr auto; align-items: baseline; gap: 0 12px;
  width: 100%; padding: 6px 8px; border-radius: 6px;
}
.finding .badge { text-align: center; }
.finding b { display: block; font-weight: 500; }

@media (max-width: 760px) {
  body { display: block; }
  nav { border-right: 0; border-bottom: 1px solid var(--line); }
  #search { height: 40px; font-size: 16px; }
  #models { max-height: 24svh; }
  main { padding: 16px; }
  #heading p { flex-basis: 100%; }
  #viewer { flex: none; height: 52svh; }
  #findings { height: auto; }
  .finding { grid-template-columns: 72px 1fr; }
  .finding small { grid-column: 2; }
}
`;
