import assert from 'node:assert/strict';
import { test } from 'node:test';
import { themeOf } from '../../../src/element/theme.js';

test('light text makes a dark theme, in each form that a browser computes', () => {
  const pairs = [
    ['rgb(51, 51, 51)', 'rgb(230, 237, 243)'],
    ['rgba(0, 0, 0, 0.87)', 'rgba(255, 255, 255, 0.87)'],
    ['color(display-p3 0.1 0.1 0.2)', 'color(srgb 0.9 0.9 1 / 0.5)'],
    ['oklch(0.21 0.006 285.885)', 'oklch(0.985 0 none)'],
    ['oklab(0.3 -0.01 0.02)', 'oklab(0.9 1e-7 0)'],
    ['lab(20 60 -80)', 'lch(90 5 260)'],
  ];
  for (const pair of pairs) assert.deepEqual(pair.map(themeOf), ['light', 'dark'], pair.join());
});
