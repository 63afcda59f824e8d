import { html } from 'lit';
import { ref } from 'lit/directives/ref.js';
import { action } from 'storybook/actions';
import { GAITS } from '../src/gait/table.js';
import { toAttribute } from '../src/options/settings.js';
import { attributeOf, OPTION_NAMES, OPTIONS } from '../src/options/table.js';

/** Those that come too seldom to flood the Actions panel. */
const LOGGED_EVENTS = ['load', 'error', 'report', 'change'];

function controlFor(name) {
  const { type, values, min, max } = OPTIONS[name].kind;
  if (name === 'gait') {
    const names = ['walk', 'run', ...GAITS.map((gait) => gait.name), 'reactive'];
    return { control: 'select', options: [...new Set(names)] };
  }
  if (type === 'flag') return { control: 'boolean' };
  if (values) return { control: type === 'list' ? 'inline-check' : 'select', options: values };
  if (max !== undefined) return { control: { type: 'range', min, max, step: max - min > 40 ? 1 : 0.01 } };
  return { control: type === 'number' ? { type, min } : 'text' };
}

const settingTypes = Object.fromEntries(
  OPTION_NAMES.map((name) => {
    const { doc, group, fallback, kind } = OPTIONS[name];
    const table = {
      category: group,
      type: { summary: kind.expected },
      defaultValue: { summary: toAttribute(name, fallback) || undefined },
    };
    return [name, { name: attributeOf(name), description: doc, table, ...controlFor(name) }];
  }),
);

export const argTypes = {
  ...settingTypes,
  labels: {
    description: 'Words for the controls, by key.',
    control: 'object',
    table: { category: 'display' },
  },
  resolve: { table: { disable: true } },
};

const applied = new WeakMap();

/** Sets only what differs from last time, so that moving one control neither seeks nor undoes a choice. */
function applyArgs(element, args) {
  const before = applied.get(element);
  if (!before) {
    for (const type of LOGGED_EVENTS) element.addEventListener(type, ({ detail }) => action(type)(detail));
  }
  for (const name of ['resolve', 'labels']) {
    if (args[name] !== before?.[name]) element[name] = args[name];
  }
  for (const name of OPTION_NAMES) {
    const text = toAttribute(name, args[name]);
    if (text === toAttribute(name, before?.[name])) continue;
    if (text === null) element.removeAttribute(attributeOf(name));
    else element.setAttribute(attributeOf(name), text);
  }
  applied.set(element, args);
}

export function renderWalker(args, style = 'width: min(100%, 720px); height: 440px') {
  return html`<walker-preview
    style=${style}
    ${ref((element) => element && applyArgs(element, args))}
  ></walker-preview>`;
}
