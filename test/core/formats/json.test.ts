import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { parseTree } from 'jsonc-parser';
import { findFault } from '../../../src/formats/json.js';

test('a fault in JSON is found on the line where another parser finds it', () => {
  const insertion = fc.constantFrom('', ...'{}[],:"\'/x', 'NaN', '01', '\n', '\\');
  const edit = fc.record({ at: fc.noBias(fc.nat(999)), removed: fc.nat(2), insertion });
  let faults = 0;
  const property = fc.property(
    fc.jsonValue({ depthSize: 'large', maxDepth: 3 }),
    edit,
    (value, { at, removed, insertion }) => {
      const whole = JSON.stringify({ list: [value, 1], last: true }, null, 1);
      const cut = at % whole.length;
      const text = whole.slice(0, cut) + insertion + whole.slice(cut + removed);
      const errors = [];
      parseTree(text, errors, { disallowComments: true });
      if (errors.length === 0) return assert.deepEqual(findFault(text), [text.length, 0]);
      faults++;
      const lineAt = (offset) => text.slice(0, offset).split('\n').length;
      assert.equal(lineAt(findFault(text)[0]), lineAt(errors[0].offset));
    },
  );
  fc.assert(property, { seed: 1, numRuns: 2000 });
  assert.ok(faults > 1000);
});
