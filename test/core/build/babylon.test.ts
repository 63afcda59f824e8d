import assert from 'node:assert/strict';
import { test } from 'node:test';
import { parseAst } from 'rollup/parseAst';
import { pruneShader } from '../../../scripts/build/babylon/shaders.mjs';
import { shake } from '../../../scripts/build/babylon/shake.mjs';
import { trimBabylon } from '../../../scripts/build/trim-babylon.mjs';

test('shaking drops unnamed methods and what only they need, across chunks', () => {
  const library = `function helper() { return new Lonely(); }
    class Lonely { used() {} }
    class Tool { used() { return this['quoted'](); } quoted() { return 7; } spared() {} idle() { helper(); } }
    Tool.prototype.added = function () {};`;
  const [shaken, user] = shake([library, 'return new Tool().used();'], ['spared'], (code) =>
    parseAst(code, { allowReturnOutsideFunction: true }),
  );
  assert.equal(new Function(shaken + user)(), 7);
  assert.match(shaken, /spared/);
  assert.doesNotMatch(shaken, /idle|helper|Lonely|added/);
});

test('a shader loses only the branches that cannot be taken', () => {
  const source = `#ifdef FOG
fog
#ifdef SKY
nested
#else
/* half
#endif */
nested
#endif
#elif defined(FOG) || defined(SKY)
either
#elif defined(SKY) && defined(FOG)
both
#elif !defined(FOG)
negated
#else
otherwise
#endif`;
  const lines = pruneShader(source, (term) => term === 'FOG').split('\n');
  assert.deepEqual(
    lines.filter((line) => !line.startsWith('#')),
    ['either', 'negated', 'otherwise'],
  );
  assert.equal(lines.filter((line) => line.startsWith('#error')).length, 2);
});

test('the build fails when a method that it leaves out has gone', () => {
  const transform = () => trimBabylon().transform('export class Scene {}', '/@babylonjs/core/scene.pure.js');
  assert.throws(transform, /no method render/);
});
